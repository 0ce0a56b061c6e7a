package io.ordertimeout.spring.routing;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.instance.PrivilegeCheck;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Without an {@code OrderDatabases} bean, ShardingSphere would make each of the tables on a random shard. */
public final class UndeclaredShards {

    private UndeclaredShards() {}

    /** Throws for ShardingSphere, unless the tables exist on one shard. It runs a join only in that case. */
    public static void refuse(DataSource shop) {
        if (!HintedDataSource.isShardingSphere(shop)) {
            return;
        }
        try {
            new JdbcTemplate(shop)
                    .execute(PrivilegeCheck.tables().stream()
                            .map(table -> DatabaseAccess.TABLE_PREFIX + table)
                            .collect(Collectors.joining(", ", "SELECT 1 FROM ", " WHERE 1 = 0")));
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "The DataSource is ShardingSphere's, and the order_timeout_ tables do not lie together on one shard. Declare an OrderDatabases bean, which names the shards that get them.",
                    e);
        }
    }
}
