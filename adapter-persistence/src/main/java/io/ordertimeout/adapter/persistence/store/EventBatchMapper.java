package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on the table {@code event_batches}. */
interface EventBatchMapper {

    String SELECT = "SELECT " + EventBatch.COLUMNS + " FROM ${t}event_batches ";
    String BY_POSITION = SELECT + "${event_batches_by_position} WHERE ";
    String IN_INDEX_ORDER = " ORDER BY last_position, id LIMIT #{limit}";

    record NewRow(
            String type,
            @Nullable String timerKind,
            int eventCount,
            long createdAt,
            @Nullable Long nonce,
            @Nullable String subjects,
            String receivers) {}

    /** The ids of a batch's orders. Each begins a line, and is followed by a tab and its place in three digits, for the view. No id holds either. */
    record Subjects(long batchId, String text) {
        static String textOf(List<String> ids) {
            StringBuilder text = new StringBuilder();
            for (int seq = 0; seq < ids.size(); seq++) {
                text.append('\n')
                        .append(ids.get(seq))
                        .append('\t')
                        .append(seq / 100)
                        .append(seq / 10 % 10)
                        .append(seq % 10);
            }
            return text.toString();
        }

        List<String> ids() {
            return text.lines()
                    .skip(1)
                    .map(line -> line.substring(0, line.indexOf('\t')))
                    .toList();
        }
    }

    /** Puts the new batch's id into {@code key}, under {@code id}. */
    @Insert("""
            INSERT INTO ${t}event_batches (type, timer_kind, event_count, created_at, nonce, subjects, receivers)
            VALUES (#{row.type}, #{row.timerKind,jdbcType=VARCHAR}, #{row.eventCount}, #{row.createdAt}, #{row.nonce,jdbcType=BIGINT},
                    #{row.subjects,jdbcType=VARCHAR}, #{row.receivers})""")
    @Options(useGeneratedKeys = true, keyProperty = "key.id", keyColumn = "id")
    void insert(NewRow row, Map<String, Number> key);

    /** Apart from the rest of the row, since it may be long. */
    @Lang(BulkParameters.class)
    @Select("SELECT id, subjects FROM ${t}event_batches ${by_key} WHERE id IN #{ids}")
    List<Subjects> subjectsOf(List<Long> ids);

    @Select(SELECT + "WHERE id = (SELECT end_batch FROM ${t}orders WHERE id = #{orderId})")
    Optional<EventBatch> endingOf(String orderId);

    @Select("SELECT COALESCE(MAX(id), 0) FROM ${t}event_batches")
    long lastId();

    @Lang(BulkParameters.class)
    @Select(SELECT + "${by_key} WHERE id IN #{ids}")
    List<EventBatch> find(List<Long> ids);

    @Select(BY_POSITION + "last_position = " + EventBatch.UNNUMBERED + IN_INDEX_ORDER)
    List<EventBatch> unnumbered(int limit);

    @Select(BY_POSITION + "last_position > #{position}" + IN_INDEX_ORDER)
    List<EventBatch> after(long position, int limit);

    /** An empty list of types or kinds means all. */
    @Select("<script>" + BY_POSITION + """
        last_position > #{after} AND #{through} >= last_position AND created_at >= #{since}
        <foreach collection="types" item="type" open="AND type IN (" separator="," close=")">#{type}</foreach>
        <foreach collection="kinds" item="kind" open="AND (timer_kind IS NULL OR timer_kind IN (" separator="," close="))">
            #{kind}</foreach>""" + IN_INDEX_ORDER + "</script>")
    List<EventBatch> matching(List<String> types, Set<String> kinds, long since, long after, long through, int limit);

    @Update("""
        <script>UPDATE ${t}event_batches ${by_key} SET last_position = CASE id
            <foreach collection="lastPositions" index="id" item="last">WHEN #{id} THEN #{last} </foreach> END
        WHERE id IN <foreach collection="lastPositions" index="id" open="(" separator="," close=")">#{id}</foreach>
        </script>""")
    void number(@Param("lastPositions") Map<Long, Long> lastPositions);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}event_batches d ${by_key} WHERE id IN #{ids}")
    void delete(List<Long> ids);
}
