package wrong.ordertimeout.spring.dashboard;

import io.ordertimeout.adapter.web.client.HttpClientConfiguration;
import org.springframework.security.web.csrf.CsrfToken;

/** Deliberately wrong, for ArchitectureRulesTest. */
interface WrongDashboard {
    record UsesSpringSecurity(CsrfToken token) {}

    record UsesTheJarsClient(HttpClientConfiguration clients) {}
}
