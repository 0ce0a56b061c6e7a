package io.ordertimeout.adapter.web.api.buffering;

import io.ordertimeout.adapter.web.api.problem.Problem;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Set;

/** Reads a body with non-blocking I/O as it arrives, and then dispatches its request. */
final class WaitingRequest implements ReadListener, AsyncListener {
    private final IncomingBody body;
    private final ServletInputStream input;
    private final AsyncContext async;
    private final Set<WaitingRequest> waiting;
    private final Runnable whenComplete;

    /** It waits for as long as it is in {@code waiting}. Whichever thread takes it out ends the wait. */
    WaitingRequest(HttpServletRequest request, IncomingBody body, Set<WaitingRequest> waiting, Runnable whenComplete)
            throws IOException {
        this.body = body;
        this.input = request.getInputStream();
        this.async = request.startAsync();
        this.waiting = waiting;
        this.whenComplete = whenComplete;
    }

    void start() {
        // Tomcat's timeout is fixed at the start, while ours grows with what arrives.
        async.setTimeout(0);
        async.addListener(this);
        input.setReadListener(this);
        waiting.add(this);
        if (body.isTooLongToRead()) {
            refuse(ProblemCode.BODY_TOO_LARGE.problem());
        }
    }

    IncomingBody body() {
        return body;
    }

    /** May be called from any thread. */
    void refuse(Problem problem) {
        if (stopWaiting()) {
            body.refuse(problem);
            dispatch();
        }
    }

    @Override
    public void onDataAvailable() {
        try {
            while (readOnce()) {
                if (body.isTooLongToRead()) {
                    refuse(ProblemCode.BODY_TOO_LARGE.problem());
                }
            }
        } catch (IOException e) {
            onError(e);
        }
    }

    @Override
    public void onAllDataRead() {
        if (stopWaiting()) {
            dispatch();
        }
    }

    /** The caller has left, or has sent a broken chunk. Tomcat answers it, if it still can. */
    @Override
    public void onError(Throwable failure) {
        if (stopWaiting()) {
            body.close();
            async.complete();
        }
    }

    @Override
    public void onError(AsyncEvent event) {
        onError(event.getThrowable());
    }

    @Override
    public void onComplete(AsyncEvent event) {
        stopWaiting();
        body.close();
        whenComplete.run();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        refuse(ProblemCode.REQUEST_TIMEOUT.problem());
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}

    /** Never overlaps the end of the wait, after which a read would block. */
    private synchronized boolean readOnce() throws IOException {
        if (!waiting.contains(this) || input.isFinished() || !input.isReady()) {
            return false;
        }
        body.read();
        return true;
    }

    private synchronized boolean stopWaiting() {
        return waiting.remove(this);
    }

    /** The filter goes on with the original request. A dispatch to its own path would decode and normalize the id. */
    private void dispatch() {
        try {
            async.dispatch("/");
        } catch (IllegalStateException connectionJustClosed) {
            body.close();
        }
    }
}
