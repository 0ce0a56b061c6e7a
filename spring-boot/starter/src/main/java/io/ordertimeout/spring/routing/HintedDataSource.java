package io.ordertimeout.spring.routing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/**
 * One shard of ShardingSphere-JDBC. Each statement starts with the comment that sends it there unchanged, on the same physical connection as
 * the shop's own statements for that shard. {@code HintManager} would clash with a hint that the shop holds.
 */
final class HintedDataSource extends EngineDataSource {

    private static final String CONNECTION =
            "org.apache.shardingsphere.driver.jdbc.core.connection.ShardingSphereConnection";

    private static final Pattern DDL = Pattern.compile("\\s*(CREATE|ALTER|DROP) ");

    private static final String SKIP_LOCKED = " SKIP LOCKED";

    private final boolean skipsLocked;
    private final String hint;

    HintedDataSource(DataSource shop, String name, boolean skipsLocked) {
        super(shop, name);
        this.skipsLocked = skipsLocked;
        this.hint = "/* SHARDINGSPHERE_HINT: DATA_SOURCE_NAME=" + name
                + ", SKIP_METADATA_VALIDATE=true, SKIP_SQL_REWRITE=true */ ";
    }

    /** The shards, by name. */
    static Function<String, EngineDataSource> shardsOf(DataSource shop) {
        boolean skipsLocked = parsesSkipLocked(shop);
        return name -> new HintedDataSource(shop, name, skipsLocked);
    }

    /** Release 5.5.2 cannot for PostgreSQL. The engine then waits for a locked row, which makes others late but never wrong. */
    private static boolean parsesSkipLocked(DataSource shop) {
        try (Connection connection = shop.getConnection()) {
            connection.prepareStatement("SELECT 1 FOR UPDATE" + SKIP_LOCKED).close();
            return true;
        } catch (SQLException | RuntimeException cannotParse) {
            return false;
        }
    }

    /** A connection tells, since a pool may stand in front. */
    static boolean isShardingSphere(DataSource shop) {
        Optional<Class<?>> type = optionalClass(CONNECTION);
        if (type.isEmpty()) {
            return false;
        }
        try (Connection connection = shop.getConnection()) {
            return connection.isWrapperFor(type.get());
        } catch (SQLException | RuntimeException e) {
            // A routing DataSource need not have a default target.
            if (RoutedDataSource.isRouting(shop)) {
                return false;
            }
            throw new IllegalStateException("order-timeout cannot connect through the application's DataSource", e);
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        return hinted(super.getConnection());
    }

    @Override
    public <R> R write(Connection connection, Supplier<R> work) {
        return lend(hinted(connection), work);
    }

    private Connection hinted(Connection target) {
        return proxy(Connection.class, (method, arguments) -> switch (method.getName()) {
            case "prepareStatement" -> method.invoke(target, withHint(arguments));
            case "createStatement" -> hinted((Statement) method.invoke(target, arguments), target);
            default -> method.invoke(target, arguments);
        });
    }

    private Statement hinted(Statement target, Connection connection) {
        return proxy(Statement.class, (method, arguments) -> {
            if (method.getName().equals("execute")
                    && DDL.matcher((String) arguments[0]).lookingAt()) {
                // As a batch, which ShardingSphere does not add to the shop's own catalogue. That would take each table
                // for one shard's.
                try (PreparedStatement ddl = connection.prepareStatement(hint + arguments[0])) {
                    ddl.addBatch();
                    ddl.executeBatch();
                    return false;
                }
            }
            return method.invoke(target, method.getName().startsWith("execute") ? withHint(arguments) : arguments);
        });
    }

    private Object[] withHint(Object[] arguments) {
        String sql = (String) arguments[0];
        arguments[0] = hint + (skipsLocked ? sql : sql.replace(SKIP_LOCKED, ""));
        return arguments;
    }

    private static <T> T proxy(Class<T> type, Invocation invocation) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return method.getName().equals("equals")
                                ? proxy == arguments[0]
                                : invocation.invoke(method, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                }));
    }

    private interface Invocation {
        Object invoke(Method method, Object[] arguments) throws ReflectiveOperationException, SQLException;
    }
}
