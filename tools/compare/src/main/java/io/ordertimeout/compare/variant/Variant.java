package io.ordertimeout.compare.variant;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.measure.Contender;
import io.ordertimeout.compare.measure.Contender.CancellationListener;
import io.ordertimeout.compare.shop.Shop;
import io.ordertimeout.compare.shop.ShopContender;
import io.ordertimeout.compare.shop.Trigger;
import io.ordertimeout.compare.textbook.TextbookForm;
import io.ordertimeout.spring.settings.Backend;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One of the things compared. */
public record Variant(String label, Kind kind, boolean needsRedis, Factory factory) {
    public enum Kind {
        BACKEND,
        CRON,
        TEXTBOOK
    }

    @FunctionalInterface
    public interface Factory {
        Trigger start(@Nullable RedisSettings redis, Shop shop, CancellationListener listener);
    }

    private static final List<Variant> ALL = listAll();

    /** Every backend that the service has, the batched cron, and the textbook forms. */
    public static List<Variant> all() {
        return ALL;
    }

    public static Variant named(String label) {
        return ALL.stream().filter(it -> it.label.equals(label)).findFirst().orElseThrow();
    }

    /** Only a backend is bound by the promises. */
    public boolean isBackend() {
        return kind == Kind.BACKEND;
    }

    /** A shop with this variant, in this JVM. */
    public Contender contender(
            DatabaseSettings database, DataSource connections, @Nullable RedisSettings redis, Clock clock) {
        return new ShopContender(
                database, connections, (shop, listener) -> factory.start(redis, shop, listener), clock);
    }

    private static List<Variant> listAll() {
        List<Variant> all = new ArrayList<>();
        for (Backend backend : Backend.values()) {
            Factory starter = (redis, shop, listener) -> new StarterTrigger(backend, redis, shop, listener);
            all.add(new Variant(backend.label(), Kind.BACKEND, backend == Backend.REDIS, starter));
        }
        all.add(new Variant(
                BatchedCron.LABEL, Kind.CRON, false, (redis, shop, listener) -> BatchedCron.start(shop, listener)));
        for (TextbookForm form : TextbookForm.values()) {
            all.add(new Variant(form.label(), Kind.TEXTBOOK, form == TextbookForm.REDIS, form::start));
        }
        return List.copyOf(all);
    }
}
