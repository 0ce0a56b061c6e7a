package io.ordertimeout.adapter.web.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.exc.StreamReadException;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.json.Json;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.PushbackReader;
import java.io.Reader;
import java.net.SocketTimeoutException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.MediaType;
import org.springframework.http.server.ServletServerHttpRequest;

/**
 * A request's body, of which only the first byte has been read. Spring's own converter would guess the charset, replace bytes that are not
 * in it, read a body of any length, and take what {@code curl -d} sends for a form.
 */
public final class JsonBody {

    private static final int BYTE_ORDER_MARK = 0xFEFF;
    private static final JsonFactory PARSERS = parsers(Limits.BODY_BYTES);
    private static final JsonFactory BATCH_PARSERS = parsers(Limits.BATCH_BYTES);

    /** JSON, and what {@code curl -d}, {@code fetch} and similar clients send as the type by default. */
    private static final Set<String> SUBTYPES = Set.of("json", "x-www-form-urlencoded", "plain", "octet-stream");

    private final HttpServletRequest request;
    private final PushbackInputStream bytes;
    private final int firstByte;

    /** Reads a byte, since once a body is begun, Tomcat reads the rest after an error too, so that its sender gets to see that error. */
    JsonBody(HttpServletRequest request) {
        this.request = request;
        try {
            bytes = new PushbackInputStream(request.getInputStream());
            firstByte = bytes.read();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** In bytes, and negative if it is chunked. */
    public long length() {
        return request.getContentLengthLong();
    }

    public <T extends JsonRequest> T readBatch(Class<T> type, RecordReader.ListReader items) {
        return read(BATCH_PARSERS, type, items);
    }

    <T extends JsonRequest> T read(Class<T> type) {
        return read(PARSERS, type, RecordReader::readDurations);
    }

    /** An empty body is an object without fields, so that its error names the field that is required. */
    private <T extends JsonRequest> T read(JsonFactory parsers, Class<T> type, RecordReader.ListReader lists) {
        if (length() > parsers.streamReadConstraints().getMaxDocumentLength()) {
            throw tooLarge(parsers);
        }
        MediaType label = new ServletServerHttpRequest(request).getHeaders().getContentType();
        try (JsonParser parser = parsers.createParser(firstByte < 0 ? Reader.nullReader() : decode(charsetOf(label)))) {
            parser.nextToken();
            T record = RecordReader.read(parser, type, lists);
            if (parser.nextToken() != null) {
                throw malformed(parser.currentTokenLocation());
            }
            return record;
        } catch (StreamConstraintsException e) {
            throw tooLarge(parsers);
        } catch (StreamReadException e) {
            throw malformed(Objects.requireNonNullElse(e.getLocation(), JsonLocation.NA));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private Reader decode(Charset charset) throws IOException {
        bytes.unread(firstByte);

        PushbackReader text = new PushbackReader(new InputStreamReader(bytes, charset.newDecoder()));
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

    private static JsonFactory parsers(int maxBytes) {
        return Json.MAPPER
                .getFactory()
                .rebuild()
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxDocumentLength(maxBytes)
                        .maxStringLength(Limits.BODY_BYTES)
                        .maxNameLength(Limits.BODY_BYTES)
                        .maxNumberLength(Limits.BODY_BYTES)
                        .build())
                .build();
    }

    private static ProblemException malformed(JsonLocation at) {
        return ProblemCode.MALFORMED_JSON.exception(
                "The body is not valid JSON at line %d, column %d. Send one object, such as {\"name\": \"value\"}, and mind your shell's quoting."
                        .formatted(at.getLineNr(), at.getColumnNr()));
    }

    private static ProblemException tooLarge(JsonFactory parsers) {
        StreamReadConstraints most = parsers.streamReadConstraints();
        return ProblemCode.BODY_TOO_LARGE.exception(
                "The body must be at most %d KiB and %d levels deep, with no single value over %d KiB. Send less at once."
                        .formatted(
                                most.getMaxDocumentLength() / 1024,
                                most.getMaxNestingDepth(),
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
