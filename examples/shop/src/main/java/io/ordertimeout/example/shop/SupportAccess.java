package io.ordertimeout.example.shop;

import io.ordertimeout.spring.DashboardAccess;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.WebRequest;

/** Says who may use the dashboard at {@code /order-timeout/}. */
@Component
class SupportAccess implements DashboardAccess {
    /** This shop has no sign-in, so it lets in whoever calls it by a local name. Yours asks {@code request.isUserInRole("ADMIN")}. */
    @Override
    public Level of(WebRequest request) {
        String host = request.getHeader("Host");
        return host != null && host.matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?") ? Level.WRITE : Level.NONE;
    }
}
