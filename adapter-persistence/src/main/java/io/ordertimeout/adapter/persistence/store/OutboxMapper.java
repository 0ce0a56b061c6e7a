package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.adapter.persistence.database.CompositeKeyLookups;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.OutboxRow;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on the table {@code outbox}. No two rows have the same version, so a list of keys and one of versions name the same rows. */
@CompositeKeyLookups
interface OutboxMapper {
    /** In the order of {@link OutboxRow}'s components. */
    String COLUMNS =
            "receiver, event_key, event_count, version, status, attempts, unfinished_tries, due_at, last_error, added_later";

    String SELECT = "SELECT " + COLUMNS + " FROM ${t}outbox ";
    String UPDATE = "UPDATE ${t}outbox ${by_key} SET ";
    String DELETE = "${delete_from} ${t}outbox d ${by_key}";
    String BY_KEYS = " WHERE receiver = #{receiver} AND event_key IN #{keys}";
    String HELD = BY_KEYS + " AND version IN #{versions}";
    String DUE =
            SELECT + "${outbox_by_due_at} WHERE receiver = #{receiver} AND due_at BETWEEN #{from} AND #{now} ORDER BY ";
    String ANY = "event_count > 0";
    String IS_RETRYING = "status = 'RETRYING'";

    /** At {@link OutboxRow#NEVER}. */
    String IS_DEAD = "due_at = -1";

    /** The columns that a new event's row sets. The others keep their defaults. */
    record NewRow(String receiver, long eventKey, int eventCount, long version, Instant dueAt) {}

    /** The values that saving sets. Rows with equal outcomes share one statement. */
    record Outcome(
            DeliveryStatus status,
            int attempts,
            int unfinishedTries,
            Instant dueAt,
            @Nullable String lastError) {
        static Outcome of(OutboxRow row) {
            return new Outcome(row.status(), row.attempts(), row.unfinishedTries(), row.dueAt(), row.lastError());
        }
    }

    record Counts(String receiver, long rowCount, long events, long retrying, long dead, long newestFailure) {}

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}outbox (receiver, event_key, event_count, version, due_at) VALUES #{rows}")
    void insertNew(List<NewRow> rows);

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}outbox (" + COLUMNS + ") VALUES #{rows}")
    void insert(List<OutboxRow> rows);

    /** A receiver's name for each row. */
    @Lang(BulkParameters.class)
    @Select(
            "SELECT receiver FROM ${t}outbox ${outbox_by_due_at} WHERE receiver IN #{receivers} AND due_at BETWEEN #{from} AND #{now} LIMIT #{limit}")
    List<String> receiversOfDue(Set<String> receivers, long from, long now, int limit);

    @Select(DUE + "${receiver,} due_at, event_key LIMIT #{limit}")
    List<OutboxRow> oldestDue(String receiver, long from, long now, int limit);

    @Select(DUE + "${receiver_desc,} due_at DESC, event_key DESC LIMIT #{limit}")
    List<OutboxRow> newestDue(String receiver, long from, long now, int limit);

    @Lang(BulkParameters.class)
    @Select(SELECT + "${by_key}" + HELD + " ${locking}")
    List<OutboxRow> lockHeld(String receiver, List<Long> keys, List<Long> versions, String locking);

    @Lang(BulkParameters.class)
    @Update(UPDATE + "version = version + 1, due_at = #{leaseEnd}, unfinished_tries = unfinished_tries + #{tries}"
            + BY_KEYS)
    void claim(Instant leaseEnd, int tries, String receiver, List<Long> keys);

    @Lang(BulkParameters.class)
    @Update(UPDATE
            + "status = #{to.status}, attempts = #{to.attempts}, unfinished_tries = #{to.unfinishedTries}, due_at = #{to.dueAt}, last_error = #{to.lastError}"
            + BY_KEYS)
    void update(Outcome to, String receiver, List<Long> keys);

    @Lang(BulkParameters.class)
    @Update(UPDATE + "version = -version" + HELD)
    int negateVersions(String receiver, List<Long> keys, List<Long> versions);

    @Lang(BulkParameters.class)
    @Delete(DELETE + HELD)
    int deleteHeld(String receiver, List<Long> keys, List<Long> versions);

    @Lang(BulkParameters.class)
    @Delete(DELETE + BY_KEYS)
    void delete(String receiver, List<Long> keys);

    @Delete("DELETE FROM ${t}outbox WHERE receiver = #{receiver} AND event_key = #{key} AND status = 'DEAD'")
    int deleteDead(String receiver, long key);

    @Lang(BulkParameters.class)
    @Update(UPDATE + "status = 'RETRYING', attempts = 0, version = version + 1, due_at = #{now}" + BY_KEYS
            + " AND status IN #{statuses}")
    int replay(Instant now, String receiver, List<Long> keys, Set<DeliveryStatus> statuses);

    @Lang(BulkParameters.class)
    @Select(SELECT + "${by_key} WHERE receiver IN #{receivers} AND event_key BETWEEN #{first} AND #{last}")
    List<OutboxRow> between(List<String> receivers, long first, long last);

    /** The condition is made of {@link #IS_RETRYING}, {@link #IS_DEAD} or {@link #ANY}. */
    @Select(
            SELECT
                    + "WHERE receiver = #{receiver} AND event_key > #{after} AND ${condition} ORDER BY ${receiver,} event_key LIMIT #{limit}")
    List<OutboxRow> after(String receiver, long after, String condition, int limit);

    @Select("""
            SELECT receiver, COUNT(*) AS row_count, SUM(event_count) AS events,
                   SUM(CASE WHEN status = 'RETRYING' THEN 1 ELSE 0 END) AS retrying, SUM(CASE WHEN status = 'DEAD' THEN 1 ELSE 0 END) AS dead,
                   MAX(CASE WHEN status = 'RETRYING' AND attempts > 0 THEN event_key ELSE 0 END) AS newest_failure
            FROM ${t}outbox GROUP BY receiver""")
    List<Counts> counts();
}
