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
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What only the starter reads in a database that a release wrote: the events that wait for its handlers, and the contexts. */
class ReleasedDatabaseTest {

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
    void ofRelease2() throws IOException {
        assertHandlersGoOnUnderTheSavedContexts("2.0", "untaken-cancelled");
    }

    @Test
    void ofRelease3() throws IOException {
        assertHandlersGoOnUnderTheSavedContexts(
                "3.0", "untaken-cancelled-0", "untaken-cancelled-1", "untaken-cancelled-2");
    }

    private void assertHandlersGoOnUnderTheSavedContexts(String release, String... untaken) throws IOException {
        List<String> expected = Stream.concat(
                        Stream.of(untaken).map(id -> id + ": no context"), Stream.of("context: tenant=茶🍵"))
                .toList();
        DatabaseServer server = DatabaseProduct.POSTGRESQL.shared();
        String schema = server.newSchema();
        try (InputStream dump =
                new GZIPInputStream(getClass().getResourceAsStream("/release-" + release + "/postgresql.sql.gz"))) {
            server.execute(schema, new String(dump.readAllBytes(), UTF_8));
        }

        try (Shop shop = Shop.start(
                new Shop.Schema(server.url(schema)), List.of(Store.class), "spring.application.name=store")) {
            shop.timeouts().cancel("context");

            await().untilAsserted(() ->
                    assertThat(shop.bean(Store.class).cancelled).containsExactlyInAnyOrderElementsOf(expected));
        }
    }
}
