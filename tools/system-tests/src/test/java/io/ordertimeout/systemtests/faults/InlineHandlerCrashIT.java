package io.ordertimeout.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.systemtests.testing.shop.Breakpoint;
import io.ordertimeout.systemtests.testing.shop.Item;
import io.ordertimeout.systemtests.testing.shop.ShopProcess;
import io.ordertimeout.systemtests.testing.shop.ShopTables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Two instances of a shop are killed in turn, while an inline handler ships the orders that they pay. */
@Tag("slow")
class InlineHandlerCrashIT {
    private final List<ShopProcess> shops = new ArrayList<>();

    @AfterEach
    void killAll() {
        shops.forEach(ShopProcess::close);
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void eachPaidOrderIsShippedExactlyOnce(DatabaseProduct product) throws InterruptedException {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        ShopTables tables = ShopTables.create(server, schema);
        for (int i = 0; i < 2; i++) {
            shops.add(new ShopProcess(server, schema)
                    .flag("shop.shipments.enabled", true)
                    .flag("shop.coupons.enabled", false)
                    .launch());
        }
        shops.forEach(ShopProcess::awaitReady);

        Set<String> confirmedUnshipped = ConcurrentHashMap.newKeySet();
        Payers payers = new Payers(shops, id -> {
            if (!tables.shipments().contains(id)) {
                confirmedUnshipped.add(id);
            }
        });
        try (payers) {
            killInTurn();
        }
        // A second shipment could only come through the outbox. The cancellations there may wait for a killed shop's
        // lease.
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> tables.orders("PENDING").isEmpty()
                        && tables.receiversInOutbox().stream().allMatch(Item.TEA.receiver()::equals));

        List<String> paid = tables.orders("PAID");
        List<String> cancelled = tables.orders("CANCELLED");
        System.out.printf(
                "%s: %d paid, %d cancelled, %d payments repeated%n",
                product, paid.size(), cancelled.size(), payers.repeated().size());
        assertThat(tables.shipments()).containsExactlyInAnyOrderElementsOf(paid);
        assertThat(paid).isNotEmpty().containsExactlyInAnyOrderElementsOf(payers.paid());
        assertThat(confirmedUnshipped).as("not shipped when pay returned").isEmpty();
        assertThat(cancelled).isNotEmpty();
        assertThat(payers.repeated()).as("one for each breakpoint").hasSizeGreaterThanOrEqualTo(2);
    }

    /** Chance alone would seldom hit a transaction of a few milliseconds, so one kill waits on each side of the commit. */
    private void killInTurn() throws InterruptedException {
        List<Consumer<ShopProcess>> moments = List.of(
                shop -> shop.holdAt(Breakpoint.IN_INLINE_HANDLER),
                shop -> shop.holdAt(Breakpoint.AFTER_PAYMENT_COMMIT),
                shop -> {},
                shop -> {});
        for (int i = 0; i < moments.size(); i++) {
            ShopProcess shop = shops.get(i % shops.size());
            Thread.sleep(1_000);
            moments.get(i).accept(shop);
            shop.close();
            shop.start();
        }
    }
}
