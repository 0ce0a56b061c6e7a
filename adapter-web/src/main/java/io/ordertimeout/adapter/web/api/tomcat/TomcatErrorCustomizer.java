package io.ordertimeout.adapter.web.api.tomcat;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.tomcat.util.descriptor.web.ErrorPage;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.stereotype.Component;

/**
 * Sends a problem, in place of Tomcat's HTML page, for the errors that reach no controller. Being an
 * {@link ErrorController} turns Spring Boot's own error page off.
 */
@Component
final class TomcatErrorCustomizer
        implements WebServerFactoryCustomizer<TomcatServletWebServerFactory>, ErrorController {

    @Override
    public void customize(TomcatServletWebServerFactory tomcat) {
        tomcat.addContextCustomizers(context -> {
            for (ErrorPage page : context.findErrorPages()) {
                context.removeErrorPage(page);
            }
            StandardHost host = (StandardHost) context.getParent();
            host.setErrorReportValveClass(ProblemValve.class.getName());
            host.getPipeline().addValve(new ProblemValve());
        });
    }

    private static final class ProblemValve extends ErrorReportValve {
        @Override
        protected void report(Request request, Response response, @Nullable Throwable failure) {
            if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
                return;
            }
            try {
                ProblemCode.ofStatus(response.getStatus()).problem().send(response);
                response.finishResponse();
            } catch (IOException | IllegalStateException e) {
                getContainer().getLogger().debug("The caller left before its error was sent", e);
            }
        }
    }
}
