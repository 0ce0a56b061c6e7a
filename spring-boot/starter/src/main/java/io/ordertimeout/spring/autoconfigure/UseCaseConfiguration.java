package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.order.GraceGranter;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.order.PreviewResume;
import io.ordertimeout.application.search.Search;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.spring.autoconfigure.BackgroundWork.Phase;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The use cases for orders, timers and the status. */
@Configuration(proxyBeanMethods = false)
class UseCaseConfiguration {
    @Bean
    PlaceOrders orderTimeoutPlaceOrders(SqlStores stores, OrderTimeoutProperties settings, Listeners listeners) {
        return new PlaceOrders(
                stores.orders(),
                settings.defaultTimeout(),
                new JacksonJsonComparator(),
                listeners::committed,
                stores.clock());
    }

    @Bean
    ManageOrders orderTimeoutManageOrders(SqlStores stores, Listeners listeners) {
        return new ManageOrders(stores.orders(), listeners::committed);
    }

    @Bean
    CancelOrder orderTimeoutCancelOrder(SqlStores stores, DeadlinePolicy policy, Listeners listeners) {
        return new CancelOrder(stores.orders(), policy, listeners::committed);
    }

    @Bean
    DeadlinePolicy orderTimeoutDeadlinePolicy(
            SqlStores stores, OrderTimeoutProperties settings, PaymentCheckChoice check) {
        return new DeadlinePolicy(
                stores.pauses(),
                stores.paymentChecks(),
                check.settings().isPresent(),
                settings.defaultTimeout(),
                stores.clock());
    }

    @Bean
    GraceGranter orderTimeoutGraceGranter(
            SqlStores stores,
            DeadlinePolicy policy,
            @Qualifier("orderTimeoutBadOrders") BadRowIsolator badOrders,
            Listeners listeners) {
        return new GraceGranter(
                stores.orders(), stores.alarms(), stores.pauses(), policy, badOrders, listeners::committed);
    }

    @Bean
    BackgroundWork orderTimeoutGraceWork(GraceGranter granter) {
        Loop loop = new Loop("grace", granter);
        return new BackgroundWork(Phase.GRACE, loop::start, loop::close);
    }

    @Bean
    PauseTimeouts orderTimeoutPauseTimeouts(SqlStores stores, GraceGranter granter) {
        return new PauseTimeouts(stores.pauses(), granter, stores.clock());
    }

    @Bean
    PreviewResume orderTimeoutPreviewResume(SqlStores stores, OrderTimeoutProperties settings) {
        return new PreviewResume(
                stores.pauses(),
                stores.orderSearch(),
                stores.backlogCounts(),
                settings.defaultTimeout(),
                stores.clock());
    }

    @Bean
    Search orderTimeoutSearch(SqlStores stores) {
        return new Search(stores.orderSearch(), stores.timerSearch());
    }

    @Bean
    ManageTimers orderTimeoutManageTimers(SqlStores stores, Listeners listeners) {
        return new ManageTimers(stores.timers(), listeners::committed, stores.clock());
    }

    @Bean
    ReadStatus orderTimeoutReadStatus(
            SqlStores stores,
            OrderTimeoutProperties settings,
            TimeoutPort backend,
            FeedSequencer sequencer,
            ObjectProvider<HealthCheck> checks) {
        return new ReadStatus(
                new ReadStatus.Setup(
                        settings.effectiveBackend().label(),
                        stores.product(),
                        () -> Stream.concat(
                                        settings.webhooks().keySet().stream(),
                                        stores.receivers().known().stream()
                                                .filter(HandlerGroup::isName)
                                                .sorted())
                                .toList()),
                new ReadStatus.Sources(
                        backend,
                        stores.health(),
                        stores.backlogCounts(),
                        stores.pauses(),
                        stores.deliveryLog(),
                        sequencer),
                checks.orderedStream().toList(),
                stores.clock());
    }
}
