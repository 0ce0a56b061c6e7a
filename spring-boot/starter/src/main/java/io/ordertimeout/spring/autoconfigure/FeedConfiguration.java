package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.delivery.WebhookClient;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.feed.ReadFeed;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.retention.Retention;
import io.ordertimeout.application.status.AbsentHandlers;
import io.ordertimeout.application.status.FailingCalls;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.application.status.UnheardEvents;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.autoconfigure.BackgroundWork.Phase;
import io.ordertimeout.spring.handlers.Handlers;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The feed of events, its delivery to webhooks and handlers, and the deletion of what is old. */
@Configuration(proxyBeanMethods = false)
class FeedConfiguration {

    @Bean(destroyMethod = "")
    FeedSequencer orderTimeoutFeedSequencer(SqlStores stores) {
        return new FeedSequencer(stores.events());
    }

    @Bean
    BackgroundWork orderTimeoutFeedWork(FeedSequencer sequencer) {
        return new BackgroundWork(Phase.FEED, sequencer::start, sequencer::close);
    }

    @Bean
    ReadFeed orderTimeoutReadFeed(SqlStores stores, FeedSequencer sequencer) {
        return new ReadFeed(stores.events(), sequencer, stores.feedReaders(), stores.clock());
    }

    @Bean
    Dispatchers orderTimeoutDispatchers(
            OrderTimeoutProperties settings,
            ObjectProvider<WebhookClient.Factory> clients,
            SqlStores stores,
            FeedSequencer sequencer,
            Listeners listeners) {
        Dispatchers dispatchers = new Dispatchers(stores, sequencer, listeners::called);
        for (Webhook webhook : settings.toWebhooks()) {
            WebhookClient client = clients.getIfAvailable(() -> {
                        throw new InvalidValueException(
                                "order-timeout.webhooks." + webhook.name(),
                                "needs a WebhookClient.Factory bean to call it with");
                    })
                    .create(webhook.endpoint());
            dispatchers.add(webhook, DeliverySender.through(client));
        }
        return dispatchers;
    }

    @Bean
    BackgroundWork orderTimeoutDeliveryWork(
            Dispatchers dispatchers, Optional<Handlers> handlers, ManageDeliveries deliveries) {
        return new BackgroundWork(
                Phase.DELIVERY,
                () -> {
                    handlers.ifPresent(found -> found.find().forEach(dispatchers::add));
                    dispatchers.start();
                    deliveries.warnOfAbsentWebhooks();
                },
                dispatchers::close);
    }

    @Bean
    HealthCheck orderTimeoutAbsentHandlers(SqlStores stores) {
        return new AbsentHandlers(stores.handlerDeliveries());
    }

    @Bean
    ManageDeliveries orderTimeoutManageDeliveries(SqlStores stores, Dispatchers dispatchers) {
        return new ManageDeliveries(stores.deliveryLog(), stores.receivers(), dispatchers.all());
    }

    @Bean
    ReadDeliveries orderTimeoutReadDeliveries(SqlStores stores, FeedSequencer sequencer) {
        return new ReadDeliveries(
                stores.deliveryLog(), stores.receivers(), stores.events(), stores.eventSearch(), sequencer);
    }

    @Bean
    UnheardEvents orderTimeoutUnheardEvents(OrderTimeoutProperties settings, SqlStores stores) {
        return new UnheardEvents(
                stores.receivers(), stores.feedReaders(), stores.eventTopics(), settings.ignoredEvents());
    }

    @Bean
    FailingCalls orderTimeoutFailingCalls(OrderTimeoutProperties settings, SqlStores stores) {
        Set<Endpoint> receivers =
                settings.toWebhooks().stream().map(Webhook::endpoint).collect(Collectors.toSet());
        return new FailingCalls(receivers, stores.deliveryLog(), stores.alarms(), stores.clock());
    }

    @Bean
    @Nullable
    Retention orderTimeoutRetention(OrderTimeoutProperties settings, SqlStores stores, DueAlarmHandler handler) {
        return settings.retention() == null
                ? null
                : new Retention(stores.purger(), settings.retention(), handler, stores.clock());
    }

    @Bean
    @Nullable
    BackgroundWork orderTimeoutRetentionWork(Optional<Retention> retention) {
        return retention
                .map(pass -> new Loop("retention", pass))
                .map(loop -> new BackgroundWork(Phase.RETENTION, loop::start, loop::close))
                .orElse(null);
    }
}
