package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.exceptions.PersistenceException;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Makes mappers that need no session, as mybatis-spring's do: a call runs on the connection that {@link Database} has given its thread, or else
 * through {@code Database} as a single statement, which joins the shop's transaction if there is one. A failure is Spring's {@code DataAccessException}.
 *
 * <p>A {@code List} for {@link BulkParameters} may have any length. It is cut into pieces that each fit a statement, whose rows or counts are
 * joined. Several lists of one call are cut alike.
 */
final class MapperFactory {
    private final Database database;
    private final SqlSessionFactory sessions;
    private final SqlFailures failures;

    @SuppressWarnings("ThreadLocalUsage") // Two engines in one JVM must not see each other's sessions.
    private final ThreadLocal<@Nullable SqlSession> current = new ThreadLocal<>();

    MapperFactory(Database database, MyBatisConfiguration configuration, SqlFailures failures) {
        this.database = database;
        this.sessions = new SqlSessionFactoryBuilder().build(configuration);
        this.failures = failures;
    }

    synchronized <M> M create(Class<M> type) {
        if (!sessions.getConfiguration().hasMapper(type)) {
            sessions.getConfiguration().addMapper(type);
        }
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (mapper, method, arguments) -> method.getDeclaringClass() == Object.class
                        ? method.invoke(this, arguments)
                        : call(method, arguments)));
    }

    boolean hasConnection() {
        return current.get() != null;
    }

    /** Has the mappers that the work calls on this thread use the connection. */
    <R> R on(Connection connection, Supplier<R> work) {
        SqlSession outer = current.get();
        try (SqlSession session = sessions.openSession(connection)) {
            current.set(session);
            return work.get();
        } finally {
            current.set(outer);
        }
    }

    private @Nullable Object call(Method method, Object[] arguments) {
        List<?> list = method.isAnnotationPresent(Lang.class) ? firstListAmong(arguments) : null;
        if (list == null) {
            return run(method, arguments).orElse(null);
        }
        int size = !list.isEmpty() && list.get(0) instanceof Record ? Chunks.MAX_SIZE : longestInList(method);
        List<Object> rows = new ArrayList<>();
        int count = 0;
        for (int from = 0; from < list.size(); from += size) {
            Object[] piece = arguments.clone();
            for (int i = 0; i < piece.length; i++) {
                piece[i] = piece[i] instanceof List<?> whole
                        ? whole.subList(from, Math.min(list.size(), from + size))
                        : piece[i];
            }
            Object result = run(method, piece).orElse(0);
            if (result instanceof List<?> found) {
                rows.addAll(found);
            } else {
                count += (int) result;
            }
        }
        return method.getReturnType() == List.class ? rows : Integer.valueOf(count);
    }

    private int longestInList(Method method) {
        boolean wouldScan = method.getDeclaringClass().isAnnotationPresent(CompositeKeyLookups.class)
                && !database.dialect().looksUpListsByCompositeKey();
        return wouldScan ? 1 : database.dialect().maxListSize();
    }

    private Optional<Object> run(Method method, Object[] arguments) {
        SqlSession session = current.get();
        if (session == null) {
            Supplier<Optional<Object>> alone = () -> run(method, arguments);
            return method.isAnnotationPresent(Select.class) ? database.read(alone) : database.writeOneStatement(alone);
        }
        try {
            ReflectionUtils.makeAccessible(method);
            return Optional.ofNullable(
                    ReflectionUtils.invokeMethod(method, session.getMapper(method.getDeclaringClass()), arguments));
        } catch (PersistenceException e) {
            throw failures.translate(e);
        }
    }

    private static @Nullable List<?> firstListAmong(Object[] arguments) {
        return (List<?>)
                Stream.of(arguments).filter(List.class::isInstance).findFirst().orElse(null);
    }
}
