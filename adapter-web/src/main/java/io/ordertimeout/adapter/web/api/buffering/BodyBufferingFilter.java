package io.ordertimeout.adapter.web.api.buffering;

import io.ordertimeout.adapter.web.api.limits.Limits;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.security.AccessPolicy;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Lets a request through only once its whole body has arrived. */
final class BodyBufferingFilter extends HttpFilter {
    private static final String AWAITED_BODY = IncomingBody.class.getName();

    private final AccessPolicy access;
    private final WaitingRequests waiting;
    private final Semaphore diskBytes = new Semaphore(Limits.BUFFERED_BYTES);

    BodyBufferingFilter(AccessPolicy access, WaitingRequests waiting) {
        this.access = access;
        this.waiting = waiting;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request.getAttribute(AWAITED_BODY) instanceof IncomingBody body) {
            body.serve(response, chain);
            return;
        }
        ServletInputStream input = request.getInputStream();
        if (input.isFinished()) {
            chain.doFilter(request, response);
            return;
        }
        // No public path takes a body, so an unauthorized caller's body is discarded rather than buffered.
        IncomingBody body = new IncomingBody(request, access.isAuthorized(request) ? new BodyBuffer(diskBytes) : null);
        // What is available of a chunked body may be half a chunk's header, and reading that would block.
        while (request.getContentLengthLong() > 0 && !input.isFinished() && input.available() > 0) {
            body.read();
        }
        if (input.isFinished()) {
            body.serve(response, chain);
        } else if (waiting.tryAdd(request, body)) {
            request.setAttribute(AWAITED_BODY, body);
        } else {
            body.refuse(ProblemCode.TOO_BUSY.problem("Too many bodies are arriving slowly. Repeat the call."));
            body.serve(response, chain);
        }
    }
}
