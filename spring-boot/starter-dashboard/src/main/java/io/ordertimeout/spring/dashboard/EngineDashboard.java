package io.ordertimeout.spring.dashboard;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.web.api.security.WriteAccess;
import io.ordertimeout.adapter.web.dashboard.DashboardConfiguration;
import io.ordertimeout.adapter.web.dashboard.DashboardSettings;
import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.UseCases;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.ClassPathBeanDefinitionScanner;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.context.support.GenericWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.config.annotation.DelegatingWebMvcConfiguration;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * The dashboard of one engine: the jar's pages and controllers, in a Spring MVC of their own. Its context has no parent, so neither it nor the
 * shop sees the other's advice, converters or beans.
 */
final class EngineDashboard implements AutoCloseable {
    private static final String MAY_WRITE = "mayWrite";

    /** The controllers' methods that are served. To place, pay or reprice an order is left to the shop's own code. */
    private static final Set<String> SERVED = Set.of(
            "getStatus",
            "getActivity",
            "getDashboard",
            "getCurrencies",
            "getSummary",
            "listOrders",
            "getOrder",
            "getOrderEvents",
            "cancelOrder",
            "refundOrder",
            "moveDeadline",
            "listTimers",
            "getTimer",
            "getTimerEvents",
            "cancelTimer",
            "extendTimer",
            "pauseTimeouts",
            "previewResume",
            "resumeTimeouts",
            "getEvent",
            "listDeliveries",
            "replayDelivery",
            "replayDeadDeliveries",
            "replayWebhook",
            "discardDelivery");

    private final GenericWebApplicationContext context;
    private final DispatcherServlet servlet;
    private final Runnable stopListening;

    /** The pause is not the engine's own, since it covers all of a shop's databases. */
    EngineDashboard(OrderTimeoutEngine engine, PauseControl pause, ServletContext servletContext) {
        context = new GenericWebApplicationContext(servletContext);
        ClassPathBeanDefinitionScanner scanner = new ClassPathBeanDefinitionScanner(context);
        // Any filter of our own makes Spring ignore a shop's component index, which lacks these classes.
        scanner.addIncludeFilter((type, types) -> false);
        scanner.scan(Stream.of("controller", "problem", "request")
                .map(name -> "io.ordertimeout.adapter.web.api." + name)
                .toArray(String[]::new));
        new AnnotatedBeanDefinitionReader(context)
                .register(DashboardConfiguration.class, DelegatingWebMvcConfiguration.class, DashboardPages.class);
        for (RecordComponent useCase : UseCases.class.getRecordComponents()) {
            context.getBeanFactory()
                    .registerSingleton(
                            useCase.getName(),
                            requireNonNull(ReflectionUtils.invokeMethod(useCase.getAccessor(), engine.useCases())));
        }
        context.getBeanFactory().registerSingleton("clock", engine.clock());
        context.registerBean(PauseControl.class, () -> pause, definition -> definition.setPrimary(true));
        context.registerBean(DashboardSettings.class, () -> new DashboardSettings(false));
        context.registerBean(WriteAccess.class, () -> request -> (Boolean) request.getAttribute(MAY_WRITE));
        context.refresh();

        RequestMappingHandlerMapping calls = context.getBean(RequestMappingHandlerMapping.class);
        calls.getHandlerMethods().forEach((call, handler) -> {
            if (!SERVED.contains(handler.getMethod().getName())) {
                calls.unregisterMapping(call);
            }
        });
        servlet = new DispatcherServlet(context);
        servlet.setPublishEvents(false);
        // In place of init, since no container knows this servlet.
        servlet.onApplicationEvent(new ContextRefreshedEvent(context));
        stopListening = engine.addChangeListener(context.getBean(ChangeListener.class));
    }

    /** Answers a request that has been let in. The path is the end of its URI, such as {@code /v1/status}. */
    void serve(HttpServletRequest request, HttpServletResponse response, String path, boolean mayWrite)
            throws ServletException, IOException {
        MountedRequest mounted = new MountedRequest(request, path.equals("/") ? "/index.html" : path);
        mounted.setAttribute(MAY_WRITE, mayWrite);
        servlet.service(mounted, response);
    }

    @Override
    public void close() {
        stopListening.run();
        context.close();
    }
}
