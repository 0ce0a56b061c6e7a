package io.ordertimeout.spring.dashboard;

import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.monitoring.HealthReport;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Finds the dashboard for a path: the only one, or that of the database which the path begins with. */
final class Dashboards implements Engines.Listener, AutoCloseable {

    private final Engines engines;
    private final ServletContext servletContext;
    private final @Nullable EngineDashboard only;
    /** Each is made at its first visit, since a shop may have hundreds of tenants. */
    private final Map<String, EngineDashboard> byDatabase = new ConcurrentHashMap<>();

    Dashboards(Engines engines, ServletContext servletContext) {
        this.engines = engines;
        this.servletContext = servletContext;
        this.only = engines instanceof OrderTimeoutEngine engine ? dashboardOf(engine) : null;
    }

    /** The page's links need the final slash. The address is relative, so that it holds behind any proxy. */
    static void redirectToSlash(HttpServletResponse response, String path) {
        response.setStatus(HttpServletResponse.SC_FOUND);
        response.setHeader(HttpHeaders.LOCATION, path.substring(path.lastIndexOf('/') + 1) + "/");
    }

    /** The path is what follows the dashboard's own, and begins with a slash. */
    void serve(HttpServletRequest request, HttpServletResponse response, String path, boolean mayWrite)
            throws ServletException, IOException {
        if (only != null) {
            only.serve(request, response, path, mayWrite);
            return;
        }
        String database = path.split("/", -1)[1];
        String rest = path.substring(1 + database.length());
        Optional<OrderTimeoutEngine> engine = engines.find(database);
        if (path.equals("/")) {
            listDatabases(response);
        } else if (engine.isEmpty()) {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
        } else if (rest.isEmpty()) {
            redirectToSlash(response, path);
        } else {
            byDatabase
                    .computeIfAbsent(database, name -> dashboardOf(engine.get()))
                    .serve(request, response, rest, mayWrite);
        }
    }

    @Override
    public void removed(String database) {
        Optional.ofNullable(byDatabase.remove(database)).ifPresent(EngineDashboard::close);
    }

    @Override
    public void close() {
        Stream.concat(Stream.ofNullable(only), byDatabase.values().stream()).forEach(EngineDashboard::close);
    }

    private EngineDashboard dashboardOf(OrderTimeoutEngine engine) {
        return new EngineDashboard(engine, engines.pauses(), servletContext);
    }

    /** With each one's health reasons. Names and codes have no character that HTML reads. */
    private void listDatabases(HttpServletResponse response) throws IOException {

        StringBuilder page = new StringBuilder(
                "<!doctype html><meta name=\"viewport\" content=\"width=device-width\"><title>order-timeout</title><h1>order-timeout</h1><ul>");
        Map<String, List<String>> reasons = HealthReport.of(engines).databases();
        for (String name : engines.issues().keySet()) {
            String link = engines.find(name).isPresent() ? "<a href=\"%1$s/\">%1$s</a>".formatted(name) : name;
            page.append("<li>%s %s".formatted(link, String.join(", ", reasons.getOrDefault(name, List.of()))));
        }
        response.setContentType("text/html;charset=UTF-8");
        response.getWriter().write(page + "</ul>");
    }
}
