package io.ordertimeout.systemtests.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.domain.testing.ServerProcess;
import java.time.Duration;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;

/** Sends SIGKILL in the longest step of an upgrade from format 2, and checks that it came in time. */
final class Format2Kill {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String COPYING = "AlterTableAlterColumn.copyData";

    private Format2Kill() {}

    /** H2's file is locked, so only a thread dump shows that an ALTER TABLE is copying rows. */
    static void whileH2CopiesOrders(ServerProcess jar, int orders) {
        // A JVM that has only just begun would die of SIGQUIT.
        awaitCopying(jar, Duration.ofSeconds(1));
        // Some way in: 5 s for a million.
        awaitCopying(jar, Duration.ofMillis(orders / 200));
        jar.close();
    }

    /** A server adds columns at once, so there the work is to move the deliveries. */
    static void whileDeliveriesMove(ServerProcess jar, JdbcTemplate sql) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .ignoreException(BadSqlGrammarException.class)
                .until(() -> sql.queryForObject("SELECT COUNT(*) FROM order_timeout_outbox", Long.class) > 0);
        jar.close();
        assertThat(sql.queryForObject("SELECT MAX(format) FROM order_timeout_schema_history", Integer.class))
                .as("the format at the kill")
                .isEqualTo(2);
    }

    private static void awaitCopying(ServerProcess jar, Duration delay) {
        await().atMost(PATIENCE)
                .pollDelay(delay)
                .failFast("The upgrade ended before the kill", () -> jar.log().contains("order-timeout is ready"))
                .until(() -> threadDump(jar).contains(COPYING));
    }

    private static String threadDump(ServerProcess jar) {
        int before = jar.log().length();
        jar.signal("QUIT");
        return await().pollInterval(Duration.ofMillis(20))
                .until(() -> jar.log().substring(before), dump -> dump.contains("JNI global refs"));
    }
}
