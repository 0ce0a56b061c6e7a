package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.domain.order.PaymentCheckStore;
import java.util.Set;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;

/** A row for each payment check that is required. Each instance's own row says which one it has. */
record SqlPaymentCheckStore(
        Database database, SqlPaymentCheckStore.Mapper mapper, SharedState state, Heartbeat heartbeat)
        implements PaymentCheckStore {

    interface Mapper {
        @Select("SELECT owner FROM ${t}payment_checks")
        Set<String> owners();

        @Insert("INSERT INTO ${t}payment_checks (owner) VALUES (#{owner}) ${if_absent}")
        int insert(String owner);

        @Delete("DELETE FROM ${t}payment_checks WHERE owner = #{owner}")
        int delete(String owner);
    }

    @Override
    public boolean isRequired() {
        return state.read().paymentCheckCount() > 0;
    }

    @Override
    public Set<String> owners() {
        return mapper.owners();
    }

    @Override
    public Set<String> runningOwners() {
        return heartbeat.runningPaymentChecks();
    }

    /** Like {@link #release} it reads first, so that a start which changes nothing waits for no frozen instance. */
    @Override
    public void require(String owner) {
        if (!owners().contains(owner)) {
            database.insertIfAbsent(() -> mapper.insert(owner) == 1);
        }
    }

    @Override
    public void release(String owner) {
        if (owners().contains(owner)) {
            database.write(() -> mapper.delete(owner));
        }
    }
}
