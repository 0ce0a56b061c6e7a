package io.ordertimeout.adapter.persistence.standalone;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/** Asks each new connection which server it has reached, and so notices a failover that leaves old connections open. */
final class FailoverDetector extends DelegatingDataSource {
    private static final Logger LOG = LoggerFactory.getLogger(FailoverDetector.class);

    private final String identityQuery;
    private final AtomicReference<@Nullable String> server = new AtomicReference<>();
    private volatile Runnable onChange = () -> {};

    FailoverDetector(DataSource source, DriverSettings driver) {
        super(source);
        this.identityQuery = driver.serverIdentity();
    }

    void onChange(Runnable action) {
        onChange = action;
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection = super.getConnection();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(identityQuery)) {
            row.next();
            String reached = row.getString(1);
            String earlier = server.getAndSet(reached);
            if (earlier != null && !earlier.equals(reached)) {
                LOG.info("The database's address leads to another server, or a restarted one; all connections follow");
                onChange.run();
            }
            return connection;
        } catch (SQLException e) {
            JdbcUtils.closeConnection(connection);
            throw e;
        }
    }
}
