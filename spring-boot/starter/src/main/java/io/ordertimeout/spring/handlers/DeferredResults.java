package io.ordertimeout.spring.handlers;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the results that stand for work still to be done. A handler's event is marked as handled when it returns, so that work would be lost. */
final class DeferredResults {
    static final String CURE =
            "Its work must be done when it returns: wait for it in the method, as with block() or join(), and return void";

    /** By name, since a shop need not have these libraries. */
    private static final Pattern DEFERRED = Pattern.compile(String.join(
            "|",
            "java\\.lang\\.Runnable",
            "java\\.util\\.(concurrent\\.(Future|CompletionStage|Callable|Flow\\$Publisher)|function\\..*|stream\\.BaseStream)",
            "(org\\.reactivestreams|io\\.reactivex|io\\.smallrye\\.mutiny|kotlinx\\.coroutines|scala\\.concurrent)\\..*",
            "reactor\\.core\\.Disposable",
            "kotlin\\.(Function|Lazy|sequences\\.Sequence)",
            "io\\.vertx\\.core\\.Future",
            "org\\.springframework\\.web\\.context\\.request\\.async\\..*"));

    private DeferredResults() {}

    static boolean isDeferred(@Nullable Class<?> type) {
        return type != null
                && (DEFERRED.matcher(type.getName()).matches()
                        || isDeferred(type.getSuperclass())
                        || Stream.of(type.getInterfaces()).anyMatch(DeferredResults::isDeferred));
    }
}
