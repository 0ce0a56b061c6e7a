package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.domain.value.InvalidValueException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;

/**
 * Gives a controller method its query and its body as records, and refuses what the method does not declare, which Spring would ignore. A
 * misspelt filter must not return everything, and a field that is sent to a call without a body must not seem to have had an effect.
 */
final class RecordArguments implements HandlerInterceptor, HandlerMethodArgumentResolver {

    private static final Set<String> READING_METHODS = Set.of("GET", "HEAD", "OPTIONS");

    private record NoFields() implements JsonRequest {}

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod method) {
            Class<?> query = NoFields.class;
            boolean takesBody = false;
            for (MethodParameter parameter : method.getMethodParameters()) {
                if (parameter.hasParameterAnnotation(RequestBody.class)) {
                    takesBody = true;
                } else if (supportsParameter(parameter)) {
                    query = parameter.getParameterType();
                }
            }
            checkNames(request, RecordType.of(query));
            if (!takesBody && request.getContentLengthLong() != 0 && !READING_METHODS.contains(request.getMethod())) {
                new JsonBody(request).read(NoFields.class);
            }
        }
        return true;
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType().isRecord() || parameter.getParameterType() == JsonBody.class;
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer view,
            NativeWebRequest call,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = (HttpServletRequest) call.getNativeRequest();
        Class<?> type = parameter.getParameterType();
        if (!parameter.hasParameterAnnotation(RequestBody.class)) {
            return readQuery(request, RecordType.of(type));
        }
        JsonBody body = new JsonBody(request);
        return type == JsonBody.class ? body : body.read(type.asSubclass(JsonRequest.class));
    }

    /** In a shop, the server turns a body that is labelled as a form into parameters, which this then refuses. */
    private static void checkNames(HttpServletRequest request, RecordType query) {
        request.getParameterMap().forEach((name, values) -> {
            int index = query.names().indexOf(name);
            if (index < 0) {
                throw query.unknown(ProblemCode.UNKNOWN_PARAMETER, name, "query parameter");
            }
            if (values.length > 1 && query.types().get(index) != List.class) {
                throw new InvalidValueException(name, "must be given once");
            }
        });
    }

    /** An empty parameter is an absent one. A list is written with commas, or repeated. */
    private static Object readQuery(HttpServletRequest request, RecordType query) {
        @Nullable Object[] values = new Object[query.names().size()];
        for (int i = 0; i < values.length; i++) {
            String name = query.names().get(i);
            String text = StringUtils.arrayToCommaDelimitedString(request.getParameterValues(name));
            if (!text.isEmpty()) {
                values[i] = RecordType.parse(name, query.types().get(i), text);
            }
        }
        return query.create(values);
    }
}
