package io.ordertimeout.compare.shop;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.compare.measure.Contender;
import java.time.Clock;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A shop and its trigger, both made anew at each start. */
public final class ShopContender implements Contender {
    private final DatabaseSettings database;
    private final DataSource connections;
    private final Trigger.Factory triggers;
    private final Clock clock;
    private volatile @Nullable Shop shop;
    private volatile @Nullable Trigger trigger;

    public ShopContender(DatabaseSettings database, DataSource connections, Trigger.Factory triggers, Clock clock) {
        this.database = database;
        this.connections = connections;
        this.triggers = triggers;
        this.clock = clock;
    }

    @Override
    public void start(CancellationListener listener) {
        Shop opened = new Shop(database, connections, clock);
        shop = opened;
        opened.orders().createTables();
        trigger = triggers.start(opened, listener);
    }

    @Override
    public Clock clock() {
        return trigger().ownClock().orElse(clock);
    }

    @Override
    public void place(List<OrderToPlace> orders) {
        shop().inTransaction(() -> {
            trigger().placing(orders);
            return shop().orders().insert(orders);
        });
        trigger().placed(orders);
    }

    @Override
    public boolean pay(String id) {
        boolean paid = shop().inTransaction(
                        () -> trigger().acceptPayment(id) && shop().orders().pay(id));
        trigger().paid(id);
        return paid;
    }

    @Override
    public List<String> stillOpen(List<String> ids) {
        return shop().orders().stillOpen(ids);
    }

    @Override
    public void stop() {
        try (Shop last = shop;
                Trigger first = trigger) {
            shop = null;
            trigger = null;
        }
    }

    private Shop shop() {
        return requireNonNull(shop);
    }

    private Trigger trigger() {
        return requireNonNull(trigger);
    }
}
