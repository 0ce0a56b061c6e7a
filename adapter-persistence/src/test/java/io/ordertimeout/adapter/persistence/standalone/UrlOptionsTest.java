package io.ordertimeout.adapter.persistence.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;

@ParameterizedClass
@MethodSource(DatabaseProduct.UNDER_TEST)
class UrlOptionsTest {
    @Parameter
    DatabaseProduct product;

    @Test
    void theSessionSettingsOfAUrlJoinOursAndWinOverThem() {
        DatabaseServer server = product.shared();
        boolean postgreSql = product == DatabaseProduct.POSTGRESQL;
        String url = server.url(server.newSchema())
                + (postgreSql
                        ? "?options=-c%20lock_timeout=2s%20-c%20work_mem=5MB"
                        : "?sessionVariables=innodb_lock_wait_timeout=3,div_precision_increment=5");

        JdbcTemplate sql = new JdbcTemplate(DatabaseSettings.server(url, DatabaseServer.USER, DatabaseServer.PASSWORD)
                .connections());

        assertThat(sql.queryForObject(
                        postgreSql
                                ? "SELECT concat_ws(' ', current_setting('lock_timeout'), current_setting('work_mem'), current_setting('idle_in_transaction_session_timeout'))"
                                : "SELECT CONCAT_WS(' ', @@innodb_lock_wait_timeout, @@div_precision_increment, @@wait_timeout)",
                        String.class))
                .isEqualTo(postgreSql ? "2s 5MB 40s" : "3 5 40");
    }
}
