package io.ordertimeout.bootstrap;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.Environment;

/** Logs the one line that says where the service listens, and what it runs on. */
final class ReadyLogger implements ApplicationListener<ApplicationReadyEvent> {
    private static final Logger LOG = LoggerFactory.getLogger(ReadyLogger.class);

    private final OrderTimeoutProperties settings;
    private final SqlStores stores;
    private final DatabaseSettings database;

    ReadyLogger(OrderTimeoutProperties settings, OrderTimeoutEngine engine, DatabaseSettings database) {
        this.settings = settings;
        this.stores = engine.stores();
        this.database = database;
    }

    @Override
    public void onApplicationEvent(ApplicationReadyEvent ready) {
        Environment environment = ready.getApplicationContext().getEnvironment();
        String host = environment.getProperty("server.address", "");
        String contextPath = environment.getProperty("server.servlet.context-path", "");
        LOG.info(
                "order-timeout is ready at http://{}:{}{}/ with the {} backend, on {} at {}",
                host.contains(":") ? "[" + host + "]" : host,
                environment.getProperty("local.server.port"),
                contextPath.strip().replaceFirst("/$", ""),
                settings.effectiveBackend().label(),
                stores.product(),
                database);
    }
}
