package io.ordertimeout.spring.routing;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.spring.OrderDatabases;
import io.ordertimeout.spring.transaction.DatabaseRoute;
import java.sql.Connection;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/**
 * One database behind the shop's {@code DataSource}, as a {@code DataSource} for its engine. Spring binds a transaction to the former, and
 * the engine looks for one under the latter. So it sees a connection of the shop's only while that is {@linkplain #lend lent} to it.
 */
public abstract sealed class EngineDataSource extends DelegatingDataSource implements DatabaseRoute
        permits RoutedDataSource, HintedDataSource {

    private final @Nullable String name;

    EngineDataSource(DataSource shop, @Nullable String name) {
        super(shop);
        this.name = name;
    }

    /** The databases that the shop has declared, by name. */
    public static Function<String, EngineDataSource> of(DataSource shop, OrderDatabases databases) {
        return HintedDataSource.shardsOf(shop)
                .orElse(name -> new RoutedDataSource(shop, name, work -> databases.runOn(name, work)));
    }

    /** For a shop that has declared none: the default target of a routing {@code DataSource}. Empty for any other. */
    public static Optional<EngineDataSource> ofDefaultTarget(DataSource shop) {
        if (HintedDataSource.shardsOf(shop).isPresent()) {
            HintedDataSource.requireTablesOnOneShard(shop);
            return Optional.empty();
        }
        return RoutedDataSource.isRouting(shop)
                ? Optional.of(new RoutedDataSource(shop, null, Runnable::run))
                : Optional.empty();
    }

    @Override
    public Optional<String> name() {
        return Optional.ofNullable(name);
    }

    /** For a declared database's engine. ShardingSphere's shards share any pool that stands in front of it, so their number counts. */
    public DatabaseAccess access(int databases) {
        return DatabaseAccess.oneOfSeveral(
                this, requireNonNull(name), this instanceof HintedDataSource ? databases : 1);
    }

    /** A handler's calls lend again while its own connection is lent. */
    final <R> R lend(Connection connection, Supplier<R> work) {
        Object outer = TransactionSynchronizationManager.unbindResourceIfPossible(this);
        TransactionSynchronizationManager.bindResource(this, new ConnectionHolder(connection));
        try {
            return work.get();
        } finally {
            TransactionSynchronizationManager.unbindResource(this);
            if (outer != null) {
                TransactionSynchronizationManager.bindResource(this, outer);
            }
        }
    }

    /** The libraries are named in text, since few shops have them. */
    static Optional<Class<?>> optionalClass(String name) {
        return ClassUtils.isPresent(name, null)
                ? Optional.of(ClassUtils.resolveClassName(name, null))
                : Optional.empty();
    }
}
