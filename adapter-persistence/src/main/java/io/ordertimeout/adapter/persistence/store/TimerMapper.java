package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerStatus;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The statements on the table {@code timers}. */
interface TimerMapper {

    String REPLACE = """
            UPDATE ${t}timers
            SET kind = #{kind}, state = #{state}, state_at = #{stateAt}, fire_at = #{fireAt}, fired_by = #{firedBy},
                payload = #{payload}, context = #{context}
            WHERE id = #{id}""";

    /** The values that firing or cancelling sets. Nothing in it names the row. */
    record Closing(TimerStatus state, long stateAt, String firedBy) {

        static Closing of(Change<Timer> change) {
            TimerRow row = TimerRow.of(change.after());
            return new Closing(row.state(), row.stateAt(), row.firedBy());
        }
    }

    @Insert(
            "INSERT INTO ${t}timers (" + TimerRow.COLUMNS
                    + ") VALUES (#{id}, #{kind}, #{state}, #{stateAt}, #{fireAt}, #{firedBy}, #{payload}, #{context}) ${if_absent}")
    int insert(TimerRow row);

    @Lang(BulkParameters.class)
    @Select("SELECT " + TimerRow.COLUMNS + " FROM ${t}timers ${by_key} WHERE id IN #{ids} ${locking}")
    List<TimerRow> find(List<String> ids, String locking);

    @Update(REPLACE)
    void replace(TimerRow row);

    @Update(REPLACE + " AND state_at = -1")
    int fillPlaceholder(TimerRow row);

    @Lang(BulkParameters.class)
    @Update(
            "UPDATE ${t}timers ${by_key} SET state = #{to.state}, state_at = #{to.stateAt}, fired_by = #{to.firedBy} WHERE id IN #{ids}")
    void close(Closing to, List<String> ids);
}
