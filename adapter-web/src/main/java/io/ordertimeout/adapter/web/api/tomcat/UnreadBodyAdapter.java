package io.ordertimeout.adapter.web.api.tomcat;

import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.CoyoteAdapter;
import org.apache.coyote.ActionCode;
import org.apache.coyote.Request;
import org.apache.coyote.Response;

/**
 * Closes the connection of a request that was answered without a look at its body. Tomcat would wait for that body on a
 * thread, so callers without an API key could hold every thread by sending theirs slowly. A servlet filter could not do
 * this, since Tomcat answers some requests itself, such as {@code OPTIONS *}.
 */
final class UnreadBodyAdapter extends CoyoteAdapter {
    UnreadBodyAdapter(Connector connector) {
        super(connector);
    }

    @Override
    public void service(Request request, Response response) throws Exception {
        super.service(request, response);
        if (request.getBytesRead() == 0 && !request.isFinished() && !hasWholeBodyArrived(request)) {
            request.action(ActionCode.DISABLE_SWALLOW_INPUT, null);
        }
    }

    /** Does not block. Tomcat can skip such a body at once, and keep the connection. */
    private static boolean hasWholeBodyArrived(Request request) {
        request.action(ActionCode.AVAILABLE, true);
        return request.getContentLengthLong() > 0 && request.getAvailable() >= request.getContentLengthLong();
    }
}
