package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import org.springframework.beans.factory.FactoryBean;

/**
 * Publishes the settings as they were bound. Boot binds a plain bean with {@code @ConfigurationProperties} once more,
 * through setters, which Boot 2.7 refuses for a record. It leaves a factory's product alone.
 */
record BoundProperties(OrderTimeoutProperties properties) implements FactoryBean<OrderTimeoutProperties> {
    @Override
    public OrderTimeoutProperties getObject() {
        return properties;
    }

    @Override
    public Class<?> getObjectType() {
        return OrderTimeoutProperties.class;
    }
}
