package io.ordertimeout.spring;

import org.springframework.web.context.request.WebRequest;

/**
 * Says who may use the dashboard. Without a bean of this type, nobody may.
 *
 * <pre>{@code
 * @Bean
 * DashboardAccess dashboardAccess() {
 *     return request -> request.isUserInRole("ADMIN") ? Level.WRITE : Level.NONE;
 * }
 * }</pre>
 */
@FunctionalInterface
public interface DashboardAccess {
    /** What a visitor may do. */
    enum Level {
        /** Nothing, not even load the page. */
        NONE,
        /** See every order, timer and delivery, with its metadata. */
        READ,
        /** Also cancel or extend an order or a timer, refund, pause, and replay or discard deliveries. */
        WRITE
    }

    /**
     * Is asked about each request, on its thread, after the application's filters and {@code HandlerInterceptor}s. So it can read whatever a
     * controller could: the principal, the session, or a {@code ThreadLocal} that an interceptor has filled. An exception lets nobody in.
     */
    Level of(WebRequest request);
}
