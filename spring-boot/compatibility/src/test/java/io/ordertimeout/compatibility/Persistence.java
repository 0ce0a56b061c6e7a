package io.ordertimeout.compatibility;

import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.jdbc.core.JdbcTemplate;

/** How the shop reaches its own table. Each switches the others' auto-configuration off. */
enum Persistence {
    JDBC_TEMPLATE,
    MYBATIS_PLUS,
    JPA;

    private static final String MYBATIS = "com.baomidou.mybatisplus.autoconfigure.MybatisPlusAutoConfiguration";
    private static final String HIBERNATE = String.join(
            ",",
            List.of(
                    "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
                    "org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration",
                    // Their names before Spring Boot 4.
                    "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration",
                    "org.springframework.boot.autoconfigure.data.jpa.JpaRepositoriesAutoConfiguration"));

    String excludedAutoConfiguration() {
        return switch (this) {
            case JDBC_TEMPLATE -> MYBATIS + "," + HIBERNATE;
            case MYBATIS_PLUS -> HIBERNATE;
            case JPA -> MYBATIS;
        };
    }

    /** Hibernate sends its writes before a query of their table. The others have sent theirs already. */
    void flush(BeanFactory beans) {
        if (this == JPA) {
            beans.getBean(StockRepository.class).count();
        }
    }

    void addStock(BeanFactory beans, int count) {
        switch (this) {
            case JDBC_TEMPLATE ->
                beans.getBean(JdbcTemplate.class).update("UPDATE stock SET quantity = quantity + ?", count);
            case MYBATIS_PLUS -> {
                StockMapper mapper = beans.getBean(StockMapper.class);
                mapper.updateById(mapper.selectById("tea").add(count));
            }
            // No flush: Hibernate writes when the transaction commits.
            case JPA ->
                beans.getBean(StockRepository.class)
                        .findById("tea")
                        .orElseThrow()
                        .add(count);
        }
    }
}
