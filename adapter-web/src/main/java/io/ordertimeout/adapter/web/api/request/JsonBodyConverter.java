package io.ordertimeout.adapter.web.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.exc.StreamReadException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;
import org.springframework.stereotype.Component;

/**
 * Reads a {@link JsonRequest}. Spring's own Jackson converter would guess the charset, replace bytes that are not in it,
 * and read a body of any length.
 */
@Component
final class JsonBodyConverter extends AbstractHttpMessageConverter<JsonRequest> {
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    /** JSON, and what {@code curl -d}, {@code fetch} and similar clients send as the type by default. */
    private static final Set<String> SUBTYPES = Set.of("json", "x-www-form-urlencoded", "plain", "octet-stream");

    private final Clock clock;
    private final Map<Integer, JsonMapper> mappersByLimit = new ConcurrentHashMap<>();

    JsonBodyConverter(Clock clock) {
        super(MediaType.ALL);
        this.clock = clock;
    }

    /** An empty body is an object without fields. */
    JsonRequest readEmpty(Class<? extends JsonRequest> type) {
        try {
            return mapperFor(type).readValue("{}", type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected boolean supports(Class<?> type) {
        return JsonRequest.class.isAssignableFrom(type);
    }

    @Override
    protected JsonRequest readInternal(Class<? extends JsonRequest> type, HttpInputMessage message) {
        if (message.getHeaders().getContentLength() > maxBytes(type)) {
            throw tooLarge(type);
        }
        JsonMapper mapper = mapperFor(type);
        try (JsonParser parser = mapper.createParser(decode(message))) {
            return parser.nextToken() == null ? readEmpty(type) : mapper.readValue(parser, type);
        } catch (StreamConstraintsException e) {
            throw tooLarge(type);
        } catch (StreamReadException | MismatchedInputException e) {
            JsonLocation at = Objects.requireNonNullElse(e.getLocation(), JsonLocation.NA);
            throw ProblemCode.MALFORMED_JSON.exception(
                    "The body is not valid JSON at line %d, column %d. Send one object, such as {\"name\": \"value\"}, and mind your shell's quoting."
                            .formatted(at.getLineNr(), at.getColumnNr()));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    protected boolean canWrite(@Nullable MediaType mediaType) {
        return false;
    }

    @Override
    protected void writeInternal(JsonRequest request, HttpOutputMessage message) {
        throw new UnsupportedOperationException("Requests are only read");
    }

    private JsonMapper mapperFor(Class<?> type) {
        return mappersByLimit.computeIfAbsent(maxBytes(type), limit -> StrictMapperFactory.create(limit, clock));
    }

    private static int maxBytes(Class<?> type) {
        JsonRequest.MaxBytes own = type.getAnnotation(JsonRequest.MaxBytes.class);
        return own == null ? Limits.BODY_BYTES : own.value();
    }

    private static Reader decode(HttpInputMessage message) throws IOException {
        CharsetDecoder decoder =
                charsetOf(message.getHeaders().getContentType()).newDecoder();
        PushbackReader text = new PushbackReader(new InputStreamReader(message.getBody(), decoder));
        int first = text.read();
        if (first != BYTE_ORDER_MARK && first != -1) {
            text.unread(first);
        }
        return text;
    }

    private static Charset charsetOf(@Nullable MediaType type) {
        if (type == null) {
            return UTF_8;
        }
        if (!SUBTYPES.contains(type.getSubtype()) && !"json".equals(type.getSubtypeSuffix())) {
            throw ProblemCode.UNSUPPORTED_MEDIA_TYPE.exception();
        }
        return Objects.requireNonNullElse(type.getCharset(), UTF_8);
    }

    private static ProblemException tooLarge(Class<?> type) {
        return ProblemCode.BODY_TOO_LARGE.exception(
                "The body must be at most %d KiB and %d levels deep, with no single value over %d KiB. Send less at once."
                        .formatted(
                                maxBytes(type) / 1024,
                                StreamReadConstraints.DEFAULT_MAX_DEPTH,
                                Limits.BODY_BYTES / 1024));
    }

    private static ProblemException unreadable(IOException cause) {
        if (NestedExceptionUtils.getMostSpecificCause(cause) instanceof SocketTimeoutException) {
            return ProblemCode.REQUEST_TIMEOUT.exception();
        }
        return ProblemCode.MALFORMED_JSON.exception(
                cause instanceof CharacterCodingException
                        ? "The body is not valid UTF-8. Save it as UTF-8, or name its charset in Content-Type."
                        : "The body did not arrive whole. Send it again.");
    }
}
