package io.ordertimeout.compare.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkloadsTest {
    private static final Duration SPAN = Duration.ofSeconds(10);
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final OrderShape AWKWARD = new OrderShape(true, 2_048, true);

    @Test
    void aSeedGivesTheSameOrdersWhateverWasAskedBefore() {
        Workloads used = new Workloads(7, AWKWARD);
        assertThat(used.burst(5)).hasSize(5);

        assertThat(everyKind(used))
                .isEqualTo(everyKind(new Workloads(7, AWKWARD)))
                .isNotEqualTo(everyKind(new Workloads(8, AWKWARD)));
    }

    @Test
    void theKindsCanShareOneTable() {
        for (OrderShape shape : List.of(OrderShape.PLAIN, AWKWARD)) {
            assertThat(everyKind(new Workloads(7, shape)))
                    .extracting(PlannedOrder::id)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void theAskedShareIsPaidBetweenPlacingAndDeadline() {
        List<PlannedOrder> orders = new Workloads(7, OrderShape.PLAIN).steady(2_000, SPAN, TIMEOUT, 0.8);

        assertThat(orders)
                .filteredOn(order -> order.payAt() != null)
                .hasSizeBetween(1_520, 1_680)
                .allSatisfy(order -> assertThat(order.payAt())
                        .isGreaterThanOrEqualTo(order.placeAt())
                        .isLessThan(order.dueAt()));
    }

    @Test
    void anAwkwardShapeHasLargeMetadataAndScatteredDeadlines() {
        List<PlannedOrder> orders = new Workloads(7, AWKWARD).spread(100, SPAN);
        List<Duration> deadlines = orders.stream().map(PlannedOrder::dueAt).toList();

        assertThat(orders).allSatisfy(order -> assertThat(order.metadata()).hasSizeBetween(2_040, 2_048));
        assertThat(deadlines).isNotEqualTo(deadlines.stream().sorted().toList());
    }

    private static List<PlannedOrder> everyKind(Workloads workloads) {
        return Stream.of(
                        workloads.backlog(50).toList(),
                        workloads.burst(50),
                        workloads.spread(50, SPAN),
                        workloads.steady(50, SPAN, TIMEOUT, 0.5))
                .flatMap(List::stream)
                .toList();
    }
}
