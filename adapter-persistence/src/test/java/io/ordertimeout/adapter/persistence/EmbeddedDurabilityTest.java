package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * H2's defaults lose acknowledged commits and leave transactions half done, and its 2.5.252 release loses commits
 * whatever the settings. This guards the cure and the version.
 */
@Tag("slow")
class EmbeddedDurabilityTest {
    @TempDir
    Path folder;

    /** Prints the id of each single order once it is acknowledged, cancels batches beside that, and dies at a count. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] args) {
            SqlStores stores = TestDatabase.open(DatabaseSettings.embedded(Path.of(args[0])));
            int count = Integer.parseInt(args[2]);
            AtomicInteger acknowledged = new AtomicInteger();
            StoreTest.together(Math.min(count, 4), thread -> {
                for (int i = 0; ; i++) {
                    String id = args[1] + "-" + thread + "-" + i;
                    List<String> ids = IntStream.range(0, thread == 3 ? 10 : 1)
                            .mapToObj(n -> id + "-" + n)
                            .toList();
                    stores.orders()
                            .addIfAbsent(ids.stream()
                                    .map(each -> SampleOrders.placed(
                                            each, stores.clock().instant(), StoreTest.HOUR))
                                    .toList());
                    System.out.println("placed " + ids.get(0));
                    if (acknowledged.incrementAndGet() >= count) {
                        Runtime.getRuntime().halt(9);
                    }
                    if (ids.size() > 1) {
                        stores.orders().changeSkippingLocked(ids, (order, now) -> order.cancel(null, now));
                    }
                }
            });
        }
    }

    @Test
    void keepsEveryAcknowledgedOrderAndNoHalfOfATransactionThroughHaltsInASmallFile() throws IOException {
        List<String> acknowledged = new ArrayList<>();
        // Short lives after a long one: a halt just after reopening is the dangerous one.
        for (int count : List.of(3_000, 1, 3, 50, 1)) {
            acknowledged.addAll(placeAndHalt("life" + acknowledged.size(), count));
        }

        assertThat(Files.size(folder.resolve("order-timeout.mv.db"))).isLessThan(50L << 20);
        try (SqlStores stores = TestDatabase.open(DatabaseSettings.embedded(folder))) {
            assertThat(stores.orders().find(acknowledged).size())
                    .isEqualTo(acknowledged.size())
                    .isGreaterThan(3_000);
            assertThat(whole(stores, OrderStatus.PENDING))
                    .isEqualTo(stores.backlogCounts().pendingOrders());
            assertThat(whole(stores, OrderStatus.CANCELLED))
                    .isEqualTo(stores.events().number());
        }
    }

    /** A list shows only orders that have both of their rows. */
    private static long whole(SqlStores stores, OrderStatus status) {
        return stores.orderSearch()
                .list(OrderCriteria.of(status), null, 100_000)
                .items()
                .size();
    }

    private List<String> placeAndHalt(String life, int count) {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                folder.toString(),
                life,
                Integer.toString(count));
        try (ServerProcess writer = ServerProcess.start(java, folder.resolve(life + ".log"))) {
            assertThat(writer.awaitExit()).withFailMessage(writer::log).isEqualTo(9);
            return Pattern.compile("placed (\\S+)\n")
                    .matcher(writer.log())
                    .results()
                    .map(line -> line.group(1))
                    .toList();
        }
    }
}
