package io.ordertimeout.adapter.web.api.security;

import io.ordertimeout.adapter.web.api.ApiAccess;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.ProviderNotFoundException;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;

/** One short filter chain. There are no users, sessions or cookies, so all that serves them is left out. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    private static final String CONTENT_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    @Bean
    AccessPolicy accessPolicy(ApiAccess access) {
        return access.needsKey() ? new ApiKeyPolicy(access) : new LocalOnlyPolicy();
    }

    @Bean
    SecurityFilterChain filterChain(HttpSecurity http, AccessPolicy policy) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .anonymous(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .securityContext(AbstractHttpConfigurer::disable)
                .servletApi(AbstractHttpConfigurer::disable)
                .cors(AbstractHttpConfigurer::disable)
                .headers(headers -> headers.defaultsDisabled()
                        .contentTypeOptions(options -> {})
                        .cacheControl(cache -> {})
                        .contentSecurityPolicy(content -> content.policyDirectives(CONTENT_POLICY)))
                .authorizeHttpRequests(calls -> calls.anyRequest()
                        .access((user, call) -> new AuthorizationDecision(policy.allows(call.getRequest()))))
                .exceptionHandling(denials -> denials.accessDeniedHandler((request, response, denial) -> {
                    // Tomcat will not wait for the body, so the caller must not count on this connection.
                    response.setHeader(HttpHeaders.CONNECTION, "close");
                    policy.reject(request, response);
                }))
                .build();
    }

    /**
     * Lets an id hold any character, if it is percent-encoded. That opens no way round a policy: Spring splits a path
     * before it decodes the parts, and no path with a percent sign is public.
     */
    @Bean
    HttpFirewall firewall() {
        StrictHttpFirewall firewall = new StrictHttpFirewall();
        firewall.setAllowUrlEncodedPeriod(true);
        firewall.setAllowUrlEncodedSlash(true);
        firewall.setAllowUrlEncodedDoubleSlash(true);
        firewall.setAllowUrlEncodedPercent(true);
        firewall.setAllowUrlEncodedLineSeparator(true);
        firewall.setAllowUrlEncodedParagraphSeparator(true);
        firewall.setAllowBackSlash(true);
        firewall.setAllowSemicolon(true);
        // The setters above also allow the unencoded characters, so block those again: Spring would read
        // /orders/a;b/cancel as a call about order a.
        firewall.getEncodedUrlBlocklist().addAll(List.of(";", "//", "\\"));
        // Tomcat has checked the headers' syntax, and no header is echoed or logged.
        firewall.setAllowedHeaderNames(name -> true);
        firewall.setAllowedHeaderValues(value -> true);
        return firewall;
    }

    /** Without this, Boot makes up a user and logs its password. */
    @Bean
    AuthenticationManager noUsers() {
        return attempt -> {
            throw new ProviderNotFoundException("There are no users, only API keys");
        };
    }

    /** Timing each filter would cost more than the filters do. */
    @Bean
    SecurityObservationSettings noObservations() {
        return SecurityObservationSettings.noObservations();
    }
}
