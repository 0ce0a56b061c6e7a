package io.ordertimeout.adapter.persistence.store;

import java.util.Optional;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on the one row of the table {@code feed}. Its lock guards numbering and deleting events. */
interface FeedMapper {

    /** The highest position that was given out, and the highest that retention has deleted. */
    record Bounds(long lastPosition, long deletedThrough) {}

    /** The last position, and the id of some batch that is not numbered yet. */
    record Head(long lastPosition, @Nullable Long unnumberedBatch) {}

    String SELECT = "SELECT last_position, deleted_through FROM ${t}feed WHERE id = 1";

    @Select(SELECT)
    Bounds bounds();

    @Select(SELECT + " FOR UPDATE")
    Bounds lock();

    /** Empty while another instance holds it. */
    @Select(SELECT + " FOR UPDATE SKIP LOCKED")
    Optional<Bounds> tryLock();

    @Select("SELECT f.last_position, (SELECT b.id FROM ${t}event_batches b ${event_batches_by_position}"
            + " WHERE b.last_position = " + EventBatch.UNNUMBERED
            + " ORDER BY b.last_position, b.id LIMIT 1) AS unnumbered" + " FROM ${t}feed f WHERE f.id = 1")
    Head head();

    @Update("UPDATE ${t}feed SET last_position = #{lastPosition}, deleted_through = #{deletedThrough} WHERE id = 1")
    void update(long lastPosition, long deletedThrough);
}
