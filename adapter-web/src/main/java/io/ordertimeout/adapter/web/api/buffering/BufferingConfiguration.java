package io.ordertimeout.adapter.web.api.buffering;

import io.ordertimeout.adapter.web.api.security.AccessPolicy;
import jakarta.servlet.DispatcherType;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.DelegatingFilterProxyRegistrationBean;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

/** Puts the buffering before every other filter. Those must be registered for asynchronous dispatches too. */
@Configuration(proxyBeanMethods = false)
class BufferingConfiguration {
    private static final int BLOCKING_READ_MILLIS = 50;

    @Bean
    FilterRegistrationBean<BodyBufferingFilter> bodyBufferingFilter(
            AccessPolicy access, WaitingRequests waiting, DelegatingFilterProxyRegistrationBean securityFilter) {
        if (!securityFilter.determineDispatcherTypes().contains(DispatcherType.ASYNC)) {
            throw new IllegalStateException(
                    "spring.security.filter.dispatcher-types must include async, or a call with a late body would need no API key");
        }
        FilterRegistrationBean<BodyBufferingFilter> registration =
                new FilterRegistrationBean<>(new BodyBufferingFilter(access, waiting));
        registration.setDispatcherTypes(DispatcherType.REQUEST, DispatcherType.ASYNC);
        registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return registration;
    }

    /**
     * Tomcat answers some requests before any filter, such as TRACE or one with an illegal path, and then reads their
     * bodies with blocking I/O. {@code max-swallow-size=0} limits that to one read, and this timeout keeps the read
     * short.
     */
    @Bean
    TomcatConnectorCustomizer shortBlockingReads() {
        return connector -> {
            if (connector.getProtocolHandler() instanceof AbstractHttp11Protocol<?> http) {
                http.setDisableUploadTimeout(false);
                http.setConnectionUploadTimeout(BLOCKING_READ_MILLIS);
            }
        };
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> headerDeadline() {
        return tomcat -> tomcat.setProtocol(HeaderDeadlineProtocol.class.getName());
    }
}
