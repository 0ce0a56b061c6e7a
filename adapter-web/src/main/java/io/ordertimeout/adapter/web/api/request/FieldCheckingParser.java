package io.ordertimeout.adapter.web.api.request;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import io.ordertimeout.domain.value.InvalidValueException;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/**
 * Refuses an object's unknown and repeated fields as they are read. Jackson's own checks do not fit: it buffers the
 * values of a record's unknown fields whatever their size, and its check for repeats would also apply inside metadata,
 * and would end a whole batch.
 */
final class FieldCheckingParser extends JsonParserDelegate {
    private final List<String> known;
    private final BitSet seen = new BitSet();
    private final int depth;
    private String field = "";

    /** The parser is at the start of the object. */
    FieldCheckingParser(JsonParser parser, List<String> known) {
        // An enclosing record has nothing to check inside this one, so its parser is bypassed.
        super(parser instanceof FieldCheckingParser outer ? outer.delegate() : parser);
        this.known = known;
        this.depth = parser.getParsingContext().getNestingDepth();
    }

    /** The field whose value is being read. */
    String field() {
        return field;
    }

    void skipRestOfObject() throws IOException {
        while (delegate.getParsingContext().getNestingDepth() >= depth) {
            delegate.nextToken();
        }
    }

    @Override
    public JsonToken nextToken() throws IOException {
        JsonToken token = delegate.nextToken();
        JsonStreamContext at = delegate.getParsingContext();
        if (token == JsonToken.FIELD_NAME && at.getNestingDepth() == depth) {
            enterField(delegate.currentName());
        } else if (at.inArray() && at.getNestingDepth() == depth + 1 && at.getCurrentIndex() > Limits.ROWS) {
            // Validation sees a list only once it is bound, and by then millions of items could have filled the heap.
            throw new InvalidValueException(field, "holds far too many items");
        }
        return token;
    }

    private void enterField(String name) {
        int index = known.indexOf(name);
        if (index < 0) {
            throw InputProblems.unknownField(name, known);
        }
        if (seen.get(index)) {
            throw InputProblems.duplicateField(name);
        }
        seen.set(index);
        field = name;
    }
}
