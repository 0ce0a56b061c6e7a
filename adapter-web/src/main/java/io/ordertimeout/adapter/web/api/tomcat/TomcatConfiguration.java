package io.ordertimeout.adapter.web.api.tomcat;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.catalina.Lifecycle;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.buf.EncodedSolidusHandling;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The settings that Spring Boot has no property for. The others are in {@code api.properties}. */
@Configuration(proxyBeanMethods = false)
class TomcatConfiguration {
    @Bean
    TomcatConnectorCustomizer requestParsing() {
        return connector -> {
            // A body that is labelled as a form is still JSON, so Tomcat must never consume it as parameters.
            connector.setParseBodyMethods("");
            // An encoded slash or backslash is part of an id, and never a step in the path.
            connector.setEncodedSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
            connector.setEncodedReverseSolidusHandling(EncodedSolidusHandling.PASS_THROUGH.getValue());
        };
    }

    @Bean
    TomcatConnectorCustomizer unreadBodies() {
        return connector -> connector.addLifecycleListener(event -> {
            // The connector sets its own adapter while it initializes.
            if (event.getType().equals(Lifecycle.AFTER_INIT_EVENT)) {
                connector.getProtocolHandler().setAdapter(new UnreadBodyAdapter(connector));
            }
        });
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> slowHeaders() {
        return tomcat -> tomcat.setProtocol(SlowHeadersProtocol.class.getName());
    }

    /**
     * Limits how long, and for how many requests, Tomcat waits for the rest of the headers. By itself it limits only the
     * gap between two bytes, so slow callers could hold all its connections for hours, and fill the heap with their
     * buffers. It is public because Tomcat instantiates it by name.
     */
    public static final class SlowHeadersProtocol extends Http11NioProtocol {
        private static final long LIMIT_NANOS = Duration.ofSeconds(10).toNanos();

        /** Each takes about 60 KB. Headers that arrive in one piece never count, so ordinary calls are still served. */
        private static final int MAX_WAITING = 500;

        private final Set<SocketWrapperBase<?>> waiting = ConcurrentHashMap.newKeySet();

        @Override
        protected Processor createProcessor() {
            return new Http11Processor(this, getAdapter()) {
                /** Runs whenever bytes arrive. Outside an asynchronous request, LONG means that headers are missing. */
                @Override
                public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                    waiting.remove(socket);
                    SocketState state = super.service(socket);
                    if (state != SocketState.LONG || isAsync()) {
                        return state;
                    }
                    waiting.removeIf(SocketWrapperBase::isClosed);
                    if (waiting.size() >= MAX_WAITING
                            || System.nanoTime() - getRequest().getStartTimeNanos() > LIMIT_NANOS) {
                        return SocketState.CLOSED;
                    }
                    waiting.add(socket);
                    return state;
                }
            };
        }
    }
}
