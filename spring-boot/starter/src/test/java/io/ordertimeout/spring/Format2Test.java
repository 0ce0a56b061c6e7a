package io.ordertimeout.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What only the starter reads in a database that release 2.0 wrote: its handlers' place in the feed, and the contexts. */
class Format2Test {

    static class Store implements ContextCarrier {
        private static final ThreadLocal<String> CONTEXT = ThreadLocal.withInitial(() -> "no context");

        final List<String> cancelled = new CopyOnWriteArrayList<>();

        @OnOrderCancelled
        void cancelled(List<String> ids) {
            ids.forEach(id -> cancelled.add(id + ": " + CONTEXT.get()));
        }

        @Override
        public @Nullable String capture() {
            return null;
        }

        @Override
        public void restore(String context, Runnable work) {
            CONTEXT.set(context);
            try {
                work.run();
            } finally {
                CONTEXT.remove();
            }
        }
    }

    @Test
    void theHandlersGoOnWhereTheyWereUnderTheSavedContexts() throws IOException {
        DatabaseServer server = DatabaseProduct.POSTGRESQL.shared();
        String schema = server.newSchema();
        try (InputStream dump = new GZIPInputStream(getClass().getResourceAsStream("/release-2.0/postgresql.sql.gz"))) {
            server.execute(schema, new String(dump.readAllBytes(), UTF_8));
        }

        try (Shop shop = Shop.start(
                new Shop.Schema(server.url(schema)), List.of(Store.class), "spring.application.name=store")) {
            shop.timeouts().cancel("context");

            await().untilAsserted(() -> assertThat(shop.bean(Store.class).cancelled)
                    .containsExactlyInAnyOrder("untaken-cancelled: no context", "context: tenant=茶🍵"));
        }
    }
}
