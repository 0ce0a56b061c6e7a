package io.ordertimeout.spring.dashboard;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.HttpRequestHandlerAdapter;

/** Calls the {@link DashboardHandler} directly. The shop's own adapter would first run its advice's {@code @ModelAttribute} methods. */
@Order(0)
final class DashboardHandlerAdapter extends HttpRequestHandlerAdapter {
    @Override
    public boolean supports(Object handler) {
        return handler instanceof HandlerMethod method && method.getBean() instanceof DashboardHandler;
    }

    @Override
    public @Nullable ModelAndView handle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws Exception {
        return super.handle(request, response, ((HandlerMethod) handler).getBean());
    }
}
