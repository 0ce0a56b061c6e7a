package io.ordertimeout.adapter.web.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.json.Json;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.JsonObject;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link JsonRequest} from Jackson's tokens. Jackson's own binding does not fit: it reads an amount of 19.99 as 19, buffers
 * an unknown field whatever its size, refuses a repeated name inside metadata too, and cannot go on after one bad order of a batch.
 */
public final class RecordReader {

    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    /** Reads a field that is a list. The parser is at the start of its value. */
    public interface ListReader {
        List<?> read(String field, JsonParser parser) throws IOException;
    }

    private RecordReader() {}

    /** Reads the object at which the parser is. A bad one is read to its end too, so that a batch can go on with the next. */
    public static <T extends JsonRequest> T read(JsonParser parser, Class<T> type) throws IOException {
        return read(parser, type, RecordReader::readDurations);
    }

    static <T extends JsonRequest> T read(JsonParser parser, Class<T> type, ListReader lists) throws IOException {
        RecordType fields = RecordType.of(type);
        if (parser.hasCurrentToken() && !parser.isExpectedStartObjectToken()) {
            parser.skipChildren();
            throw ProblemCode.INVALID_VALUE.exception("Expected a JSON object. " + fields.listing());
        }
        int depth = parser.getParsingContext().getNestingDepth();
        try {
            return type.cast(fields.create(readFields(parser, fields, lists)));
        } catch (ProblemException | InvalidValueException e) {
            while (depth > 0 && parser.getParsingContext().getNestingDepth() >= depth) {
                parser.nextToken();
            }
            throw e;
        }
    }

    private static @Nullable Object[] readFields(JsonParser parser, RecordType fields, ListReader lists)
            throws IOException {
        @Nullable Object[] values = new Object[fields.names().size()];
        BitSet seen = new BitSet();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            int index = fields.names().indexOf(name);
            if (index < 0) {
                throw fields.unknown(ProblemCode.UNKNOWN_FIELD, name, "field");
            }
            if (seen.get(index)) {
                throw ProblemCode.DUPLICATE_FIELD.exception(name + " is given twice. Send it once.");
            }
            seen.set(index);
            Class<?> type = fields.types().get(index);
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                values[index] = type == List.class ? lists.read(name, parser) : readValue(name, type, parser);
            }
        }
        return values;
    }

    /** The only longs are amounts. Text may be sent as a JSON integer, which counts as its digits. */
    private static @Nullable Object readValue(String field, Class<?> type, JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (type == JsonObject.class) {
            return JsonObject.of(field, copyValue(parser));
        }
        if (type == Long.class) {
            check(
                    token == JsonToken.VALUE_NUMBER_INT,
                    field,
                    "must be a JSON integer in minor units, such as 1999 for 19.99");
            check(parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER, field, "is out of range");
            return parser.getLongValue();
        }
        if (type == Boolean.class) {
            check(token.isBoolean(), field, "must be true or false");
            return parser.getBooleanValue();
        }
        if (type == String.class) {
            check(token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NUMBER_INT, field, "must be a string");
        }
        return RecordType.parse(field, type, parser.getValueAsString(""));
    }

    static List<Duration> readDurations(String field, JsonParser parser) throws IOException {
        String rule = "must be an array without nulls, such as [\"10m\", \"1m\"]";
        check(parser.isExpectedStartArrayToken(), field, rule);
        List<Duration> durations = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            check(!parser.hasToken(JsonToken.VALUE_NULL), field, rule);
            // The list's own limit is checked once it is whole, and by then millions of items could have filled the
            // heap.
            check(durations.size() <= Limits.ROWS, field, "holds far too many items");
            durations.add(Durations.parseAllowingZero(field, parser.getValueAsString("")));
        }
        return durations;
    }

    /** Copies a shop's own JSON, parsing no number, so that no digit is lost. Stops once it is too long for a {@link JsonObject}. */
    private static String copyValue(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = Json.MAPPER.createGenerator(text)) {
            do {
                if (parser.currentToken().isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
            } while (!copy.getOutputContext().inRoot()
                    && text.getBuffer().length() <= JsonObject.MAX_BYTES
                    && parser.nextToken() != null);
        }
        return escapeLoneSurrogates(text.toString());
    }

    /** Half a surrogate pair has no UTF-8 form, so it stays the escape that it came as. */
    private static String escapeLoneSurrogates(String json) {
        if (json.equals(new String(json.getBytes(UTF_8), UTF_8))) {
            return json;
        }
        return LONE_SURROGATE
                .matcher(json)
                .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
    }

    private static void check(boolean holds, String field, String rule) {
        if (!holds) {
            throw new InvalidValueException(field, rule);
        }
    }
}
