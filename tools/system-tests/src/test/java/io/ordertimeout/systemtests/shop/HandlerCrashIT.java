package io.ordertimeout.systemtests.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.shop.Item;
import io.ordertimeout.systemtests.testing.shop.ShopProcess;
import io.ordertimeout.systemtests.testing.shop.ShopTables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One order of a sale ends the shop's process each time that the handler, which takes a list, comes to it. */
@Tag("slow")
class HandlerCrashIT {
    private static final int ORDERS = 5_000;
    private static final int MOST_STARTS = 5;
    private static final String BAD = "sale-2718";
    private static final Pattern ORDER_ID = Pattern.compile("sale-\\d+");

    private record Delivery(String status, int attempts) {
        boolean awaitsRetry() {
            return status.equals("RETRYING") && attempts >= 1;
        }
    }

    private final DatabaseServer server = DatabaseProduct.MARIADB.shared();
    private final String schema = server.newSchema();
    private final ShopTables tables = ShopTables.create(server, schema);
    private final ShopProcess shop = new ShopProcess(server, schema)
            .flag("shop.coupons.enabled", false)
            .flag("shop.tea.halt-for", BAD)
            .flag("order-timeout.handlers.retry-delays", "1h,1h,1h");
    private final List<ServerProcess> starts = new ArrayList<>();

    @AfterEach
    void kill() {
        shop.close();
    }

    @Test
    void theOtherOrdersAreHandledAndTheBadOneWaitsForItsRetry() {
        starts.add(shop.start().process());
        shop.placeSale(ORDERS, Duration.ofSeconds(5));
        while (dies() && starts.size() < MOST_STARTS) {
            shop.close();
            starts.add(shop.launch().process());
        }

        List<String> released = tables.releases(Item.TEA);
        assertThat(Set.copyOf(released).size())
                .as("orders handled after %d starts", starts.size())
                .isEqualTo(ORDERS - 1);
        assertThat(released).doesNotHaveDuplicates().doesNotContain(BAD);
        assertThat(tables.stock(Item.TEA)).isEqualTo(ShopTables.INITIAL_STOCK + ORDERS - 1);
        assertThat(starts).as("starts of the shop").hasSizeGreaterThan(1);
        assertThat(shop.process().isAlive()).as("the last start still runs").isTrue();
        assertThat(theLogNamesTheBadOrder())
                .as("a line of the log names %s, and no other order", BAD)
                .isTrue();
        assertThat(outbox()).singleElement().matches(Delivery::awaitsRetry, "awaits a retry");
    }

    /** Waits until the shop has died or come to rest, and says which. */
    private boolean dies() {
        try {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(300))
                    // An attempt may be recorded just before it ends the process.
                    .during(Duration.ofSeconds(2))
                    .until(() -> !shop.process().isAlive() || isAtRest());
        } catch (ConditionTimeoutException stuck) {
            System.out.println("The shop has neither died nor finished; the assertions say what is missing.");
        }
        return !shop.process().isAlive();
    }

    private boolean isAtRest() {
        return shop.isReady()
                && tables.releases(Item.TEA).size() >= ORDERS - 1
                && theLogNamesTheBadOrder()
                && outbox().stream().map(Delivery::awaitsRetry).toList().equals(List.of(true));
    }

    /** A line that lists a whole batch would not tell the operator which order to look at. */
    private boolean theLogNamesTheBadOrder() {
        return starts.stream()
                .flatMap(start -> start.log().lines())
                .filter(line -> line.contains(BAD))
                .anyMatch(line -> ORDER_ID.matcher(line)
                        .results()
                        .allMatch(id -> id.group().equals(BAD)));
    }

    private List<Delivery> outbox() {
        return tables.sql()
                .query(
                        "SELECT status, attempts FROM order_timeout_outbox",
                        (row, number) -> new Delivery(row.getString("status"), row.getInt("attempts")));
    }
}
