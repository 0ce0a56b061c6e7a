package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.feed.ReadFeed;
import io.ordertimeout.application.order.GraceGranter;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.order.PreviewResume;
import io.ordertimeout.application.paymentcheck.PaymentCheckRequirement;
import io.ordertimeout.application.search.Search;
import io.ordertimeout.application.status.FailingCalls;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.application.status.HealthMonitor;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.status.UnheardEvents;
import io.ordertimeout.application.status.UnheardRefunds;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The wiring: opens the database, and plugs its stores into the use cases and into what those share with the {@link Workers}. */
final class EngineParts {
    final OrderTimeoutProperties settings;
    final ShopBeans shop;
    final SqlStores stores;

    final Listeners listeners;
    final DeadlinePolicy policy;
    final BadRowIsolator badOrders;
    final BadRowIsolator badTimers;
    final PaymentCheckRequirement requirement;
    final UnheardRefunds unheardRefunds;
    final AlarmSource alarms;
    final FeedSequencer sequencer;
    final GraceGranter grace;
    final UseCases useCases;
    final HealthMonitor health;
    final boolean simulated;

    /** Those that run now. They come and go with each start and stop, while these parts stay. */
    private final Supplier<Optional<Workers>> workers;

    EngineParts(
            DatabaseAccess database,
            ShopBeans shop,
            Optional<SimulatedTime> time,
            Supplier<Optional<Workers>> workers) {
        this.settings = shop.settings();
        this.shop = shop;
        this.workers = workers;

        this.simulated = time.isPresent();
        this.stores = SqlStores.open(database, settings.schema(), time.map(SimulatedTime::clock));
        Clock clock = stores.clock();
        this.alarms = time.map(test -> test.ownAlarms().apply(stores.alarms())).orElse(stores.alarms());
        this.listeners = new Listeners(shop);
        this.sequencer = new FeedSequencer(stores.events());
        this.policy = new DeadlinePolicy(
                stores.pauses(),
                stores.paymentChecks(),
                shop.paymentCheck().isPresent(),
                settings.defaultTimeout(),
                clock);
        this.requirement =
                new PaymentCheckRequirement(stores.paymentChecks(), paymentCheckSetting(), shop.name(), clock);
        this.badOrders = new BadRowIsolator("order", stores.orders(), clock);
        this.badTimers = new BadRowIsolator("timer", stores.timers(), clock);
        this.grace = new GraceGranter(stores.orders(), alarms, stores.pauses(), policy, badOrders, listeners);
        UnheardEvents unheard = new UnheardEvents(
                stores.receivers(), stores.events(), stores.eventTopics(), settings.ignoredEvents(), clock);
        this.unheardRefunds = new UnheardRefunds(
                () -> receivers().stream().anyMatch(own -> own.filter().wants(EventType.ORDER_REFUND_REQUIRED))
                        || unheard.isHeard(EventType.ORDER_REFUND_REQUIRED),
                clock);
        FailingCalls failingCalls = new FailingCalls(
                settings.toWebhooks().stream().map(Webhook::endpoint).collect(Collectors.toSet()),
                stores.deliveryStore(),
                alarms,
                clock);
        listeners.addChangeListener(sequencer);
        listeners.addChangeListener(unheardRefunds);
        listeners.addCallListener(failingCalls);
        this.useCases =
                newUseCases(List.of(stores.healthCheck(), badOrders, badTimers, unheard, failingCalls, requirement));
        this.health = new HealthMonitor(useCases.readStatus(), clock);
    }

    /** Such as {@code MariaDB 10.11.6}, or {@code ds_1 on MariaDB 10.11.6} for one of several. */
    String database() {
        return shop.transactions().route().name().map(name -> name + " on ").orElse("") + stores.product();
    }

    List<Receiver> receivers() {
        return workers.get().stream()
                .flatMap(started -> started.relay().receivers().stream())
                .toList();
    }

    private PaymentCheckRequirement.Setting paymentCheckSetting() {
        return shop.paymentCheck()
                .map(check -> check.target() instanceof Endpoint
                        ? PaymentCheckRequirement.Setting.URL
                        : PaymentCheckRequirement.Setting.BEAN)
                .orElse(
                        settings.isPaymentCheckOff()
                                ? PaymentCheckRequirement.Setting.SWITCHED_OFF
                                : PaymentCheckRequirement.Setting.NONE);
    }

    private UseCases newUseCases(List<HealthCheck> checks) {
        Clock clock = stores.clock();
        return new UseCases(
                new PlaceOrders(
                        stores.orders(), settings.defaultTimeout(), new JacksonJsonComparator(), listeners, clock),
                new ManageOrders(stores.orders(), listeners),
                new CancelOrder(stores.orders(), policy, listeners),
                new ManageTimers(stores.timers(), listeners, clock),
                new PauseTimeouts(
                        stores.pauses(),
                        grace,
                        new PreviewResume(
                                stores.pauses(),
                                stores.orderSearch(),
                                stores.backlogCounts(),
                                settings.defaultTimeout(),
                                clock),
                        clock),
                new Search(stores.orderSearch(), stores.timerSearch()),
                new ReadFeed(stores.events(), sequencer, clock),
                new ReadDeliveries(stores.deliveryStore(), stores.receivers(), stores.events(), sequencer),
                new ManageDeliveries(
                        stores.deliveryStore(),
                        stores.receivers(),
                        receiver -> workers.get()
                                .ifPresent(started -> started.relay().replayed(receiver))),
                new ReadStatus(
                        new ReadStatus.Setup(settings.effectiveBackend().label(), database(), shop.cures()),
                        new ReadStatus.Sources(
                                () -> workers.get().flatMap(Workers::backendIssue),
                                stores.health(),
                                stores.backlogCounts(),
                                stores.pauses(),
                                stores.receivers(),
                                stores.deliveryStore()),
                        checks,
                        clock));
    }
}
