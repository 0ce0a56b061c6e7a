package io.ordertimeout.adapter.web.api.security;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Decides whom the service answers. */
public interface AccessPolicy {
    /** Whether the caller may change things. */
    boolean mayWrite(HttpServletRequest request);

    /** Whether the caller has the right to use this HTTP method, whatever the path. */
    default boolean isAuthorized(HttpServletRequest request) {
        return mayWrite(request);
    }

    /** Whether to serve the request: its caller is authorized, or its path is public. */
    default boolean allows(HttpServletRequest request) {
        return isAuthorized(request);
    }

    /** Answers a request that {@link #allows} has refused. */
    void reject(HttpServletRequest request, HttpServletResponse response) throws IOException;
}
