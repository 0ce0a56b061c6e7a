package io.ordertimeout.spring.dashboard;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsUtils;

/** A browser sends the shop's cookie with another site's requests too. This keeps such a site from acting in a user's name. */
final class CrossSiteProtection {
    private static final String SPRING_SECURITY_TOKEN = "org.springframework.security.web.csrf.CsrfToken";

    private CrossSiteProtection() {}

    /**
     * A browser says where a request comes from, but only over HTTPS or to localhost. Elsewhere its {@code Origin} is compared with {@code Host}.
     * Where a proxy has changed that, the page's own header decides: another site can add a header only if the shop's CORS filter lets it.
     */
    static boolean refuses(HttpServletRequest request, HttpServletResponse response) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin");
        }
        try {
            return CorsUtils.isCorsRequest(request)
                    && (request.getHeader("Order-Timeout-Page") == null
                            || response.containsHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN));
        } catch (IllegalArgumentException | IllegalStateException malformedOrigin) {
            return true;
        }
    }

    /** Keeps the page out of other sites' frames, and hands it the token that Spring Security wants with a write, if the shop has that. */
    static void prepare(HttpServletRequest request, HttpServletResponse response) {
        if (!response.containsHeader("X-Frame-Options")) {
            response.setHeader("X-Frame-Options", "SAMEORIGIN");
        }
        Object token = request.getAttribute(SPRING_SECURITY_TOKEN);
        if (token != null) {
            BeanWrapper csrf = PropertyAccessorFactory.forBeanPropertyAccess(token);
            response.setHeader(
                    "Order-Timeout-Csrf", csrf.getPropertyValue("headerName") + " " + csrf.getPropertyValue("token"));
        }
    }
}
