package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.change.Change;
import java.util.List;
import org.apache.ibatis.session.SqlSession;

/** Writes the events of changes, in the transaction that makes those changes. */
@FunctionalInterface
interface EventRecorder {

    /** Passes over changes that have no event. */
    void record(SqlSession session, List<? extends Change<?>> changes);
}
