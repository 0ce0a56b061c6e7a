package io.ordertimeout.adapter.web.api.openapi;

import io.ordertimeout.adapter.web.api.problem.Problem;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.json.Schemas;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.examples.Example;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.method.HandlerMethod;

/** Describes each call's errors from {@link ProblemCode}, so that their statuses and words are written once. */
@Component
final class ProblemResponsesCustomizer implements OperationCustomizer, OpenApiCustomizer {
    private static final Set<ProblemCode> COMMON_CODES = EnumSet.of(
            ProblemCode.BAD_REQUEST,
            ProblemCode.INVALID_VALUE,
            ProblemCode.UNKNOWN_PARAMETER,
            ProblemCode.UNAUTHORIZED,
            ProblemCode.LOCAL_ONLY,
            ProblemCode.INTERNAL_ERROR,
            ProblemCode.STORE_UNAVAILABLE);
    private static final Set<ProblemCode> BODY_CODES = EnumSet.of(
            ProblemCode.MALFORMED_JSON,
            ProblemCode.UNKNOWN_FIELD,
            ProblemCode.DUPLICATE_FIELD,
            ProblemCode.REQUEST_TIMEOUT,
            ProblemCode.BODY_TOO_LARGE,
            ProblemCode.UNSUPPORTED_MEDIA_TYPE);

    @Override
    public Operation customize(Operation operation, HandlerMethod method) {
        Set<ProblemCode> codes = EnumSet.copyOf(COMMON_CODES);
        if (!method.hasMethodAnnotation(GetMapping.class)) {
            codes.addAll(BODY_CODES);
            codes.add(ProblemCode.READ_ONLY_KEY);
        }
        ProblemResponses own = method.getMethodAnnotation(ProblemResponses.class);
        if (own != null) {
            codes.addAll(List.of(own.value()));
        }
        codes.stream()
                .map(ProblemCode::problem)
                .collect(Collectors.groupingBy(Problem::status, TreeMap::new, Collectors.toList()))
                .forEach((status, problems) ->
                        operation.getResponses().addApiResponse(status.toString(), responseOf(problems)));
        return operation;
    }

    @Override
    public void customise(OpenAPI api) {
        List<Problem> all =
                Stream.of(ProblemCode.values()).map(ProblemCode::problem).toList();
        api.getComponents()
                .addSchemas(
                        Schemas.PROBLEM_CODE,
                        OpenApiConfiguration.oneOfStrings(all.stream().map(Problem::code))
                                .description(listOf(all)));
        all.forEach(problem -> api.getComponents().addExamples(problem.code(), new Example().value(problem)));
    }

    private static ApiResponse responseOf(List<Problem> problems) {
        MediaType body = new MediaType().schema(new JsonSchema().$ref("Problem"));
        problems.forEach(problem -> body.addExamples(problem.code(), new Example().$ref(problem.code())));
        return new ApiResponse()
                .description(listOf(problems))
                .content(new Content().addMediaType("application/problem+json", body));
    }

    private static String listOf(List<Problem> problems) {
        return problems.stream()
                .map(problem -> "- `" + problem.code() + "`: " + problem.detail())
                .collect(Collectors.joining("\n"));
    }
}
