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
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Instances of a shop with the starter are killed in turn, while they sell. */
@Tag("slow")
class ShopCrashIT {
    private static final long SEED = Long.getLong("test.seed", 1);
    private static final int KILLS_ANYWHERE = 2;

    private final List<ShopProcess> shops = new ArrayList<>();

    @AfterEach
    void killAll() {
        shops.forEach(ShopProcess::close);
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void theStockBalancesExactly(DatabaseProduct product) throws InterruptedException {
        ShopTables tables = start(product, 3, shop -> shop);

        Buyers buyers = new Buyers(shops, SEED);
        try (buyers) {
            killInTurn(
                    Breakpoint.IN_CHECKOUT,
                    Breakpoint.IN_LIST_HANDLER,
                    Breakpoint.IN_SINGLE_HANDLER,
                    Breakpoint.AFTER_HANDLER_COMMIT);
        }
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> tables.orders("PENDING").isEmpty()
                        && Stream.of(Item.values()).allMatch(tables::hasHandledAllCancelled));

        List<String> paid = tables.orders("PAID");
        List<String> cancelled = tables.orders("CANCELLED");
        System.out.printf("%s, seed %d: %d paid, %d cancelled%n", product, SEED, paid.size(), cancelled.size());
        for (Item item : Item.values()) {
            assertThat(tables.stock(item)).as("stock of %s", item).isEqualTo(ShopTables.INITIAL_STOCK - paid.size());
            assertThat(tables.releases(item)).isNotEmpty().containsExactlyInAnyOrderElementsOf(cancelled);
        }
        assertThat(paid).isNotEmpty().containsAll(buyers.paid());
        assertThat(tables.reservations())
                .containsAll(buyers.placed())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(paid.stream(), cancelled.stream()).toList());
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void anInlineHandlerShipsEachPaidOrderExactlyOnce(DatabaseProduct product) throws InterruptedException {
        ShopTables tables = start(
                product, 2, shop -> shop.flag("shop.shipments.enabled", true).flag("shop.coupons.enabled", false));

        Set<String> confirmedUnshipped = ConcurrentHashMap.newKeySet();
        Payers payers = new Payers(shops, id -> {
            if (!tables.shipments().contains(id)) {
                confirmedUnshipped.add(id);
            }
        });
        try (payers) {
            killInTurn(Breakpoint.IN_INLINE_HANDLER, Breakpoint.AFTER_PAYMENT_COMMIT);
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
                "%s, seed %d: %d paid, %d cancelled, %d payments repeated%n",
                product, SEED, paid.size(), cancelled.size(), payers.repeated().size());
        assertThat(tables.shipments()).containsExactlyInAnyOrderElementsOf(paid);
        assertThat(paid).isNotEmpty().containsExactlyInAnyOrderElementsOf(payers.paid());
        assertThat(confirmedUnshipped).as("not shipped when pay returned").isEmpty();
        assertThat(cancelled).isNotEmpty();
        assertThat(payers.repeated()).as("one for each breakpoint").hasSizeGreaterThanOrEqualTo(2);
    }

    private ShopTables start(DatabaseProduct product, int instances, UnaryOperator<ShopProcess> settings) {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        ShopTables tables = ShopTables.create(server, schema);
        for (int i = 0; i < instances; i++) {
            shops.add(settings.apply(new ShopProcess(server, schema)).launch());
        }
        shops.forEach(ShopProcess::awaitReady);
        return tables;
    }

    /** Chance alone would seldom hit a transaction of a few milliseconds, so one kill waits for each breakpoint. */
    private void killInTurn(Breakpoint... breakpoints) throws InterruptedException {
        Random random = new Random(SEED);
        List<Consumer<ShopProcess>> moments = new ArrayList<>(Collections.nCopies(KILLS_ANYWHERE, shop -> {}));
        for (Breakpoint breakpoint : breakpoints) {
            moments.add(shop -> shop.holdAt(breakpoint));
        }
        Collections.shuffle(moments, random);
        for (int i = 0; i < moments.size(); i++) {
            ShopProcess shop = shops.get(i % shops.size()).awaitReady();
            // So that one is always left to take over.
            shops.get((i + 1) % shops.size()).awaitReady();
            Thread.sleep(random.nextLong(500, 2_000));
            moments.get(i).accept(shop);
            shop.close();
            shop.launch();
        }
    }
}
