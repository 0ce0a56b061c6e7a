package io.ordertimeout.adapter.web.api.security;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Decides whom the service answers. */
interface AccessPolicy extends WriteAccess {
    /** Whether to serve the request. */
    boolean allows(HttpServletRequest request);

    /** Answers a request that {@link #allows} has refused. */
    void reject(HttpServletRequest request, HttpServletResponse response) throws IOException;
}
