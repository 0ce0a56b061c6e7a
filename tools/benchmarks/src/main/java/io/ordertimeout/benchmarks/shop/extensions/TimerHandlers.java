package io.ordertimeout.benchmarks.shop.extensions;

import io.ordertimeout.spring.OnTimer;
import io.ordertimeout.spring.Timers;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.MethodCall;
import org.springframework.beans.BeanUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Gives the shop a handler group for each of many kinds of timer, and counts the starter's threads. */
public class TimerHandlers implements ShopExtension {
    /** The setting that says how many. */
    public static final String KINDS = "shop.timer-kinds";

    public static final String THREADS = "/threads";
    /** Sets one timer of each kind, due at once. */
    public static final String SET_TIMERS = "/timers";
    /** Gives the number of kinds whose handler has run. */
    public static final String HANDLED = "/handled";

    private final List<String> kinds;
    private final Timers timers;
    private final Set<String> handled = ConcurrentHashMap.newKeySet();

    TimerHandlers(Environment environment, Timers timers) {
        this.kinds = IntStream.range(0, environment.getRequiredProperty(KINDS, Integer.class))
                .mapToObj(n -> "kind" + n)
                .toList();
        this.timers = timers;
    }

    /** Generated, since each kind needs an annotated method of its own. */
    @Bean
    Object generatedHandlers() {
        DynamicType.Builder<Object> type = new ByteBuddy().subclass(Object.class);
        for (String kind : kinds) {
            type = type.defineMethod(kind, void.class, Visibility.PUBLIC)
                    .withParameters(String.class)
                    .intercept(MethodCall.run(() -> handled.add(kind)))
                    .annotateMethod(AnnotationDescription.Builder.ofType(OnTimer.class)
                            .define("value", kind)
                            .build());
        }
        return BeanUtils.instantiateClass(
                type.make().load(getClass().getClassLoader()).getLoaded());
    }

    @Override
    public String answer(String path, String body) {
        return switch (path) {
            case THREADS -> Long.toString(starterThreads());
            case SET_TIMERS -> {
                kinds.forEach(kind -> timers.set(kind, "key", Instant.now()));
                yield "";
            }
            case HANDLED -> Integer.toString(handled.size());
            default -> throw new IllegalArgumentException(path);
        };
    }

    public static long starterThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("order-timeout-"))
                .count();
    }
}
