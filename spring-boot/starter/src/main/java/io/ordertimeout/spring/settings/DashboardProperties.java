package io.ordertimeout.spring.settings;

import io.ordertimeout.domain.value.InvalidValueException;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code order-timeout.dashboard.}.
 *
 * @param path Where order-timeout-spring-boot-starter-dashboard serves the dashboard, under the application's context path.
 */
public record DashboardProperties(
        @DefaultValue("/order-timeout") String path) {
    /** The path gets a slash at its start and loses one at its end. */
    public DashboardProperties {
        path = "/" + path.replaceAll("^/|/$", "");
        if (!path.matches("(/[\\w~-][\\w.~-]*)+")) {
            throw new InvalidValueException(
                    "path", "must be a path below the root, of letters, digits and . _ ~ -, such as /admin/timeouts");
        }
    }
}
