package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.polling.PollingBackend;
import io.ordertimeout.application.dispatch.ActionableAlarmSource;
import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.dispatch.DueAlarmDispatcher;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.change.AlarmScheduler;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.spring.autoconfigure.BackgroundWork.Phase;
import io.ordertimeout.spring.settings.Backend;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The backend and the sweep, which fire alarms, and the workers that act on them. */
@Configuration(proxyBeanMethods = false)
class AlarmConfiguration {
    @Bean
    AlarmSource orderTimeoutAlarmSource(SqlStores stores, DeadlinePolicy policy) {
        return new ActionableAlarmSource(stores.alarms(), policy, stores.clock());
    }

    @Bean(destroyMethod = "")
    TimeoutPort orderTimeoutBackend(OrderTimeoutProperties settings, AlarmSource source, SqlStores stores) {
        return settings.effectiveBackend().create(settings, source, stores.clock());
    }

    @Bean
    AlarmScheduler orderTimeoutAlarmScheduler(TimeoutPort backend) {
        return new AlarmScheduler(backend);
    }

    @Bean
    BadRowIsolator orderTimeoutBadOrders(SqlStores stores) {
        return new BadRowIsolator("order", stores.orders(), stores.clock());
    }

    @Bean
    BadRowIsolator orderTimeoutBadTimers(SqlStores stores) {
        return new BadRowIsolator("timer", stores.timers(), stores.clock());
    }

    @Bean(destroyMethod = "")
    DueAlarmDispatcher orderTimeoutDueAlarmDispatcher(
            CancelOrder cancelOrder,
            ManageTimers timers,
            @Qualifier("orderTimeoutBadOrders") BadRowIsolator badOrders,
            @Qualifier("orderTimeoutBadTimers") BadRowIsolator badTimers) {
        return new DueAlarmDispatcher(badOrders.guard(cancelOrder::whenDue), badTimers.guard(timers::fireDue));
    }

    @Bean
    BackgroundWork orderTimeoutDueAlarmWork(DueAlarmDispatcher dispatcher) {
        return new BackgroundWork(Phase.DUE_ALARMS, dispatcher::start, dispatcher::close);
    }

    @Bean
    BackgroundWork orderTimeoutBackendWork(TimeoutPort backend, DueAlarmHandler handler) {
        return new BackgroundWork(Phase.BACKEND, () -> backend.start(handler), backend::close);
    }

    /** The polling backend needs no sweep: it reads all that is due anyway. */
    @Bean
    @Nullable
    BackgroundWork orderTimeoutSweepWork(
            OrderTimeoutProperties settings, AlarmSource source, DueAlarmHandler handler, SqlStores stores) {
        if (settings.effectiveBackend() == Backend.POLLING) {
            return null;
        }
        TimeoutPort sweep = PollingBackend.sweep(source, stores.clock());
        return new BackgroundWork(Phase.SWEEP, () -> sweep.start(handler), sweep::close);
    }
}
