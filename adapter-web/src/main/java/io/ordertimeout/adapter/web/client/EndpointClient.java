package io.ordertimeout.adapter.web.client;

import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.loop.SharedThreads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Future;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EndpointDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one endpoint, through the JVM's proxy if it has one. No redirect is followed and no cookie kept.
 * The library's timeouts limit each read and not the whole call, so a watchdog ends each call that outlasts the
 * endpoint's timeout.
 */
final class EndpointClient implements AutoCloseable {
    private static final int MAX_BODY_BYTES = 16 * 1024;
    private static final Http1Config HEAD_LIMITS = Http1Config.custom()
            .setMaxLineLength(32 * 1024)
            .setMaxHeaderCount(256)
            .build();

    /**
     * The endpoint's reply.
     *
     * @param body empty if it was too long once decompressed, or did not arrive whole
     */
    record Response(
            int status,
            @Nullable String retryAfter,
            @Nullable Charset charset,
            Optional<byte[]> body) {
        boolean isSuccess() {
            return status / 100 == 2;
        }
    }

    private final SignedRequestFactory requests;
    private final URI url;
    private final Duration timeout;
    private final PoolingHttpClientConnectionManager pool;
    private final CloseableHttpClient client;
    private final SharedThreads watchdog = new SharedThreads("watchdog");

    /** Without {@code decompress}, a reply in an unsupported Content-Encoding still yields its status. */
    EndpointClient(Endpoint endpoint, Clock clock, boolean decompress) {
        requests = new SignedRequestFactory(endpoint, clock);
        url = endpoint.url();
        timeout = endpoint.timeout();
        pool = PoolingHttpClientConnectionManagerBuilder.create()
                .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                        .http1Config(HEAD_LIMITS)
                        .build())
                .setMaxConnTotal(endpoint.maxConcurrency())
                .setMaxConnPerRoute(endpoint.maxConcurrency())
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(Timeout.of(timeout))
                        .setSocketTimeout(Timeout.of(timeout))
                        // Firewalls drop idle connections silently, and a host's address may change.
                        .setTimeToLive(TimeValue.ofMinutes(1))
                        .build())
                .build();
        client = HttpClients.custom()
                .setConnectionManager(pool)
                .setRoutePlanner(new SystemDefaultRoutePlanner(ProxySelector.getDefault()))
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setContentCompressionEnabled(decompress)
                        .setAuthenticationEnabled(false)
                        .setProtocolUpgradeEnabled(false)
                        .build())
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableAutomaticRetries()
                .disableAuthCaching()
                .disableConnectionState()
                .build();
    }

    Response post(EventJson event) throws IOException {
        HttpPost post = requests.create(event);
        Future<?> limit = watchdog.executeAfter(timeout, post::cancel);
        try {
            return sendRetryingStaleConnection(post);
        } catch (IOException | IllegalStateException e) {
            if (post.isCancelled()) {
                throw new InterruptedIOException("The call outlasted its timeout");
            }
            throw e;
        } finally {
            limit.cancel(false);
        }
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }

    /** Repeats the call once if the shop had closed the pooled connection, so that this costs no delivery attempt. */
    private Response sendRetryingStaleConnection(HttpPost post) throws IOException {
        HttpClientContext context = HttpClientContext.create();
        try {
            return send(post, context);
        } catch (NoHttpResponseException | SocketException | SSLException e) {
            EndpointDetails connection = context.getEndpointDetails();
            if (post.isCancelled() || connection == null || connection.getResponseCount() == 0) {
                throw e;
            }
            pool.closeIdle(TimeValue.ZERO_MILLISECONDS);
            return send(post, HttpClientContext.create());
        }
    }

    private Response send(HttpPost post, HttpClientContext context) throws IOException {
        ClassicHttpResponse response;
        try {
            response = client.executeOpen(null, post, context);
        } catch (ConnectException | ConnectTimeoutException | UnknownHostException e) {
            boolean direct = ProxySelector.getDefault().select(url).contains(Proxy.NO_PROXY);
            throw direct ? e : new CallErrors.ProxyUnreachableException(e);
        }
        HttpEntity entity = Objects.requireNonNullElseGet(response.getEntity(), () -> new StringEntity(""));
        ContentType type = ContentType.parseLenient(entity.getContentType());
        Header retryAfter = response.getFirstHeader(HttpHeaders.RETRY_AFTER);
        Optional<byte[]> body = bodyOf(entity);
        if (body.isEmpty()) {
            // Closing the response would read the rest of a body that may be endless, so drop the connection.
            post.cancel();
        }
        // A decompressor may leave the last bytes unread. Reading them returns the connection to the pool.
        EntityUtils.consumeQuietly(entity);
        return new Response(
                response.getCode(),
                retryAfter == null ? null : retryAfter.getValue(),
                type == null ? null : type.getCharset(),
                body);
    }

    private static Optional<byte[]> bodyOf(HttpEntity entity) {
        try {
            byte[] body = entity.getContent().readNBytes(MAX_BODY_BYTES + 1);
            return body.length > MAX_BODY_BYTES ? Optional.empty() : Optional.of(body);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
