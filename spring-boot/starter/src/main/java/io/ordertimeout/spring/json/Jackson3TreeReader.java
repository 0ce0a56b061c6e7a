package io.ordertimeout.spring.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import java.io.IOException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The one class that uses Jackson 3. It is loaded only when an application asks for a tree of that library. */
final class Jackson3TreeReader extends JsonDeserializer<Object> {
    private static final ObjectReader READER = new JsonMapper().reader();

    private final Class<?> type;

    Jackson3TreeReader(Class<?> type) {
        this.type = type;
    }

    /** A fraction is a {@code double}, as in a tree that Spring Boot has parsed, unless that would change a digit. */
    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
        String text = context.readTree(json).toString();
        Object tree = READER.readTree(text);
        if (!tree.toString().equals(text)) {
            tree = READER.with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(text);
        }
        return type.isInstance(tree) ? tree : context.handleUnexpectedToken(type, json);
    }
}
