package io.ordertimeout.compatibility;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import org.junit.jupiter.api.Nested;

class ShopTest {
    @Nested
    class JdbcTemplateOnMariaDb extends ShopContract {
        JdbcTemplateOnMariaDb() {
            super(DatabaseProduct.MARIADB, Persistence.JDBC_TEMPLATE);
        }
    }

    @Nested
    class JdbcTemplateOnPostgreSql extends ShopContract {
        JdbcTemplateOnPostgreSql() {
            super(DatabaseProduct.POSTGRESQL, Persistence.JDBC_TEMPLATE);
        }
    }

    @Nested
    class MyBatisPlusOnMariaDb extends ShopContract {
        MyBatisPlusOnMariaDb() {
            super(DatabaseProduct.MARIADB, Persistence.MYBATIS_PLUS);
        }
    }

    @Nested
    class MyBatisPlusOnPostgreSql extends ShopContract {
        MyBatisPlusOnPostgreSql() {
            super(DatabaseProduct.POSTGRESQL, Persistence.MYBATIS_PLUS);
        }
    }

    @Nested
    class JpaOnMariaDb extends ShopContract {
        JpaOnMariaDb() {
            super(DatabaseProduct.MARIADB, Persistence.JPA);
        }
    }

    @Nested
    class JpaOnPostgreSql extends ShopContract {
        JpaOnPostgreSql() {
            super(DatabaseProduct.POSTGRESQL, Persistence.JPA);
        }
    }
}
