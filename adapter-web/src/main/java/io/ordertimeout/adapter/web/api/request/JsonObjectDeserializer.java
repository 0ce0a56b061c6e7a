package io.ordertimeout.adapter.web.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import io.ordertimeout.adapter.web.json.Json;
import io.ordertimeout.domain.value.JsonObject;
import java.io.IOException;
import java.io.StringWriter;
import java.util.regex.Pattern;

/** Copies a shop's own JSON object token by token, so that no number is parsed and no digit lost. */
final class JsonObjectDeserializer extends JsonDeserializer<JsonObject> {
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    /** Stops copying once the text is too long for {@link JsonObject}, which then refuses it. */
    @Override
    public JsonObject deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = Json.MAPPER.createGenerator(text)) {
            copyToken(parser, copy);
            while (!copy.getOutputContext().inRoot() && text.getBuffer().length() <= JsonObject.MAX_BYTES) {
                parser.nextToken();
                copyToken(parser, copy);
            }
        }
        return new JsonObject(escapeLoneSurrogates(text.toString()));
    }

    private static void copyToken(JsonParser parser, JsonGenerator copy) throws IOException {
        if (parser.currentToken().isNumeric()) {
            copy.writeNumber(parser.getText());
        } else {
            copy.copyCurrentEvent(parser);
        }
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
}
