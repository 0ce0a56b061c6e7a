package io.ordertimeout.spring.dashboard;

import static java.util.Objects.requireNonNullElse;

import io.ordertimeout.adapter.web.api.problem.Problem;
import io.ordertimeout.spring.DashboardAccess;
import io.ordertimeout.spring.DashboardAccess.Level;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.PathContainer;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.util.ServletRequestPathUtils;

/** Lets a request into the dashboard at one path, as far as the shop's {@link DashboardAccess} allows. */
final class DashboardHandler implements HttpRequestHandler {
    private static final Set<String> READING_METHODS = Set.of("GET", "HEAD");
    /** How the page sends those characters of an id that a shop's server would refuse: {@code $2F} for {@code %2F}. */
    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("\\$(2F|5C|25|3B|24)");

    private final String path;
    private final Dashboards dashboards;
    private final DashboardAccess access;

    DashboardHandler(String path, Dashboards dashboards, DashboardAccess access) {
        this.path = path;
        this.dashboards = dashboards;
        this.access = access;
    }

    @Override
    public void handleRequest(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        Level level = requireNonNullElse(access.of(new ServletWebRequest(request, response)), Level.NONE);
        // By this the page tells our replies from those of the shop's login, which may have the status 200 too.
        response.setHeader("Order-Timeout-Access", level.name());
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        boolean writes = !READING_METHODS.contains(request.getMethod());
        if (level == Level.NONE) {
            refuse(
                    response,
                    "access_denied",
                    "Sign in to the application, as a user whom its DashboardAccess bean lets in.");
        } else if (writes && level != Level.WRITE) {
            refuse(response, "read_only_user", "The application's DashboardAccess bean lets you only read.");
        } else if (writes && CrossSiteProtection.refuses(request, response)) {
            refuse(
                    response,
                    "cross_site",
                    "Only the dashboard's own page may change things. If it made this call, have the proxy pass the Host header on, or use HTTPS.");
        } else {
            CrossSiteProtection.prepare(request, response);
            serve(request, response, level);
        }
    }

    private void serve(HttpServletRequest request, HttpServletResponse response, Level level)
            throws ServletException, IOException {
        PathContainer inShop = ServletRequestPathUtils.parseAndCache(request).pathWithinApplication();
        String rest =
                inShop.subPath(PathContainer.parsePath(path).elements().size()).value();
        if (rest.isEmpty()) {
            Dashboards.redirectToSlash(response, path);
        } else {
            dashboards.serve(
                    request, response, ESCAPED_CHARACTER.matcher(rest).replaceAll("%$1"), level == Level.WRITE);
        }
    }

    private static void refuse(HttpServletResponse response, String code, String detail) throws IOException {
        new Problem("about:blank", "Forbidden", HttpServletResponse.SC_FORBIDDEN, code, detail, null, null, null)
                .send(response);
    }
}
