package io.ordertimeout.spring.dashboard;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.springframework.util.ClassUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.handler.AbstractHandlerMapping;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/**
 * Sends the dashboard's path through the interceptors of the shop's controllers, since many a login is only that. They are shown a
 * {@link HandlerMethod}, because such a login often skips any other handler.
 */
final class DashboardHandlerMapping extends SimpleUrlHandlerMapping {
    /** Before the shop's controllers, where a pattern such as {@code /{category}/{product}} would take the dashboard's calls. */
    private static final int ORDER = -10;

    private static final Method HANDLE = ClassUtils.getMethod(
            DashboardHandler.class, "handleRequest", HttpServletRequest.class, HttpServletResponse.class);

    private final AbstractHandlerMapping shopControllers;

    DashboardHandlerMapping(String path, DashboardHandler handler, AbstractHandlerMapping shopControllers) {
        super(Map.of(path + "/**", new HandlerMethod(handler, HANDLE)), ORDER);
        this.shopControllers = shopControllers;
        setPatternParser(shopControllers.getPatternParser());
    }

    @Override
    protected void detectMappedInterceptors(List<HandlerInterceptor> interceptors) {
        interceptors.addAll(
                List.of(requireNonNullElse(shopControllers.getAdaptedInterceptors(), new HandlerInterceptor[0])));
    }
}
