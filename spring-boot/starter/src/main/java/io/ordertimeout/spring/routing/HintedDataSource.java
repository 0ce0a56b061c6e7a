package io.ordertimeout.spring.routing;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.instance.PrivilegeCheck;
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
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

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

    /** The shards by name, or empty unless it is ShardingSphere's. A connection tells, since a pool may stand in front. */
    static Optional<Function<String, EngineDataSource>> shardsOf(DataSource shop) {
        Optional<Class<?>> type = optionalClass(CONNECTION);
        if (type.isEmpty()) {
            return Optional.empty();
        }
        try (Connection connection = shop.getConnection()) {
            if (!connection.isWrapperFor(type.get())) {
                return Optional.empty();
            }
            boolean skipsLocked = parsesSkipLocked(connection);
            return Optional.of(name -> new HintedDataSource(shop, name, skipsLocked));
        } catch (SQLException | RuntimeException e) {
            // A routing DataSource need not have a default target.
            if (RoutedDataSource.isRouting(shop)) {
                return Optional.empty();
            }
            throw new IllegalStateException("order-timeout cannot connect through the application's DataSource", e);
        }
    }

    /** Without hints, ShardingSphere would make each table on a random shard. It runs this join only if all are on one. */
    static void requireTablesOnOneShard(DataSource shop) {
        String join = PrivilegeCheck.tables().stream()
                .map(table -> DatabaseAccess.TABLE_PREFIX + table)
                .collect(Collectors.joining(", ", "SELECT 1 FROM ", " WHERE 1 = 0"));
        try {
            new JdbcTemplate(shop).execute(join);
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "The DataSource is ShardingSphere's, and the order_timeout_ tables do not lie together on one shard. Declare an OrderDatabases bean, which names the shards that get them.",
                    e);
        }
    }

    /** Release 5.5.2 cannot for PostgreSQL. The engine then waits for a locked row, which makes others late but never wrong. */
    private static boolean parsesSkipLocked(Connection connection) {
        try {
            connection.prepareStatement("SELECT 1 FOR UPDATE" + SKIP_LOCKED).close();
            return true;
        } catch (SQLException | RuntimeException cannotParse) {
            return false;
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
