package io.ordertimeout.adapter.web.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import java.util.Collection;
import org.springframework.util.StringUtils;

/** The problems with the names in a body or a query. Each lists the names that the call does take. */
final class InputProblems {
    private static final int LONGEST_QUOTE = 64;

    private InputProblems() {}

    static ProblemException notAnObject(Collection<String> known) {
        return ProblemCode.INVALID_VALUE.exception("Expected a JSON object. " + list(known));
    }

    static ProblemException unknownField(String name, Collection<String> known) {
        return ProblemCode.UNKNOWN_FIELD.exception(quote(name) + " is not a field of this call. " + list(known));
    }

    static ProblemException unknownParameter(String name, Collection<String> known) {
        return ProblemCode.UNKNOWN_PARAMETER.exception(
                quote(name) + " is not a query parameter of this call. " + list(known));
    }

    static ProblemException duplicateField(String name) {
        return ProblemCode.DUPLICATE_FIELD.exception(name + " is given twice. Send it once.");
    }

    private static String list(Collection<String> names) {
        return "It takes " + (names.isEmpty() ? "none" : String.join(", ", names)) + ".";
    }

    /** Encoding as UTF-8 and back replaces an unpaired surrogate, which a reply could not hold. */
    private static String quote(String name) {
        return '"' + new String(StringUtils.truncate(name, LONGEST_QUOTE).getBytes(UTF_8), UTF_8) + '"';
    }
}
