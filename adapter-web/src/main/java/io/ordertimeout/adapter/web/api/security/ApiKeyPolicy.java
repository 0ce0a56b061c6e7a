package io.ordertimeout.adapter.web.api.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.adapter.web.api.ApiAccess;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Requires an API key for everything but health and the static files, which hold no data. */
final class ApiKeyPolicy implements AccessPolicy {
    private static final String SCHEME = "Bearer ";
    private static final List<RequestMatcher> PUBLIC_PATHS = Stream.of(
                    "/actuator/health/**",
                    "/",
                    "/index.html",
                    "/assets/**",
                    "/webjars/**",
                    "/favicon.*",
                    "/swagger-ui.html",
                    "/swagger-ui/**",
                    "/v3/api-docs/**",
                    "/v3/api-docs.yaml")
            .<RequestMatcher>map(PathPatternRequestMatcher::pathPattern)
            .toList();

    private static final Set<String> READING_METHODS = Set.of("GET", "HEAD");

    private final ApiAccess access;

    ApiKeyPolicy(ApiAccess access) {
        this.access = access;
    }

    @Override
    public boolean mayWrite(HttpServletRequest request) {
        return hasOneOf(access.keys(), request);
    }

    @Override
    public boolean allows(HttpServletRequest request) {
        return mayWrite(request)
                || (READING_METHODS.contains(request.getMethod()) && hasOneOf(access.readOnlyKeys(), request))
                || isPublic(request);
    }

    @Override
    public void reject(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (hasOneOf(access.readOnlyKeys(), request)) {
            ProblemCode.READ_ONLY_KEY.problem().send(response);
            return;
        }
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        ProblemCode.UNAUTHORIZED.problem().send(response);
    }

    /** No public path needs percent-encoding, and encoded dots could lead from one to a protected path. */
    private static boolean isPublic(HttpServletRequest request) {
        return !request.getRequestURI().contains("%")
                && PUBLIC_PATHS.stream().anyMatch(path -> path.matches(request))
                && !hasBody(request);
    }

    /** Actuator reads the body even of a GET, so a caller without a key could hold a thread by sending one slowly. */
    private static boolean hasBody(HttpServletRequest request) {
        try {
            return !request.getInputStream().isFinished();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Compares every key in constant time, so that the timing gives none of them away. */
    private static boolean hasOneOf(List<String> keys, HttpServletRequest request) {
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return false;
        }
        byte[] offered = authorization.substring(SCHEME.length()).strip().getBytes(UTF_8);
        boolean valid = false;
        for (String key : keys) {
            valid |= MessageDigest.isEqual(offered, key.getBytes(UTF_8));
        }
        return valid;
    }
}
