package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.domain.order.OnDeadline;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.PaymentCheckPolicy;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OrderStoreTest extends StoreTest {
    @Test
    void listsEachOrderOnceAcrossPagesAndTies() {
        List<String> pending = new ArrayList<>(place("p", 25, HOUR));
        stores.orders().addIfAbsent(List.of(SampleOrders.placed("reminded", now(), HOUR, Duration.ofMinutes(1))));
        pending.add("reminded");
        List<String> cancelled = timedOut("c", 14);

        assertThat(listed(OrderStatus.PENDING)).startsWith("reminded").containsExactlyInAnyOrderElementsOf(pending);
        assertThat(listed(OrderStatus.CANCELLED)).containsExactlyInAnyOrderElementsOf(cancelled);
        assertThat(listed(OrderStatus.PAID)).isEmpty();
        assertThat(listed(null)).hasSize(40).isSorted().doesNotHaveDuplicates();
        assertThatThrownBy(() -> stores.orderSearch().list(OrderCriteria.of(null), "not a cursor", 7))
                .isInstanceOf(InvalidValueException.class);
    }

    @Test
    void countsPendingAndOverdueOrders() {
        place("due", 1_200, Duration.ZERO);
        place("later", 3, HOUR);

        assertThat(stores.backlogCounts().pendingOrders()).isEqualTo(1_203);
        assertThat(stores.backlogCounts().overdue()).isEqualTo(1_200);
        assertThat(stores.backlogCounts().oldestOverdue())
                .contains(stores.orders().find(List.of("due0")).get(0).order().expiresAt());
    }

    @Test
    void anOrderThatIsBeingCheckedStaysOverdue() {
        List<String> ids = place("o", 1, Duration.ZERO);
        stores.orders()
                .changeSkippingLocked(ids, (order, now) -> order.onAlarm(POLLING, OnDeadline.CHECK_PAYMENT, now));
        Order leased = stores.orders()
                .changeSkippingLocked(ids, new PaymentCheckPolicy(HOUR, null)::begin)
                .get(0)
                .after();

        assertThat(stores.backlogCounts().overdue()).isEqualTo(1);
        assertThat(stores.backlogCounts().oldestOverdue()).contains(leased.expiresAt());
    }

    private List<String> listed(OrderStatus status) {
        List<String> ids = new ArrayList<>();
        String cursor = null;
        do {
            Page<PlacedOrder> page = stores.orderSearch().list(OrderCriteria.of(status), cursor, 7);
            page.items().forEach(placed -> ids.add(placed.order().id()));
            cursor = page.next();
        } while (cursor != null);
        return ids;
    }
}
