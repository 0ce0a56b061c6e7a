package io.ordertimeout.adapter.web.api.buffering;

import java.io.IOException;
import java.time.Duration;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.SocketWrapperBase;

/**
 * Tomcat's HTTP/1.1, with a limit on the total time for a request's headers. Tomcat limits only the gap between two
 * bytes, so slow callers could hold all its connections for hours. It is public because Tomcat instantiates it by name.
 */
public final class HeaderDeadlineProtocol extends Http11NioProtocol {
    private static final long LIMIT_NANOS = Duration.ofSeconds(10).toNanos();

    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            /** Runs whenever bytes arrive. Outside an asynchronous request, LONG means that headers are still missing. */
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                SocketState state = super.service(socket);
                boolean tooSlow = state == SocketState.LONG
                        && !isAsync()
                        && System.nanoTime() - getRequest().getStartTimeNanos() > LIMIT_NANOS;
                return tooSlow ? SocketState.CLOSED : state;
            }
        };
    }
}
