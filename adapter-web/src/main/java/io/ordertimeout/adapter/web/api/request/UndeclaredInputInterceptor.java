package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.domain.value.InvalidValueException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.BeanUtils;
import org.springframework.core.MethodParameter;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.bind.annotation.BindParam;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/**
 * Refuses input that the controller method does not declare, which Spring would ignore. A misspelt filter must not
 * return everything, and a field that is sent to a call without a body must not seem to have had an effect.
 */
final class UndeclaredInputInterceptor implements HandlerInterceptor {
    private static final Set<String> READING_METHODS = Set.of("GET", "HEAD", "OPTIONS");

    record NoFields() implements JsonRequest {}

    private final JsonBodyConverter bodies;

    UndeclaredInputInterceptor(JsonBodyConverter bodies) {
        this.bodies = bodies;
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        if (handler instanceof HandlerMethod method) {
            if (request.getQueryString() != null) {
                checkQuery(request, method);
            }
            if (!READING_METHODS.contains(request.getMethod())
                    && request.getContentLengthLong() != 0
                    && !takesBody(method)) {
                bodies.read(NoFields.class, new ServletServerHttpRequest(request));
            }
        }
        return true;
    }

    private static void checkQuery(HttpServletRequest request, HandlerMethod method) {
        Map<String, Class<?>> declared = queryParametersOf(method);
        request.getParameterMap().forEach((name, values) -> {
            Class<?> type = declared.get(name);
            if (type == null) {
                throw InputProblems.unknownParameter(name, declared.keySet());
            }
            if (values.length > 1 && type != List.class) {
                throw new InvalidValueException(name, "must be given once");
            }
        });
    }

    /** Every controller takes its query as a record, never as a {@code @RequestParam}. */
    private static Map<String, Class<?>> queryParametersOf(HandlerMethod method) {
        Map<String, Class<?>> declared = new LinkedHashMap<>();
        for (MethodParameter parameter : method.getMethodParameters()) {
            if (parameter.getParameterType().isRecord() && !parameter.hasParameterAnnotation(RequestBody.class)) {
                for (Parameter component : BeanUtils.getResolvableConstructor(parameter.getParameterType())
                        .getParameters()) {
                    BindParam renamed = component.getAnnotation(BindParam.class);
                    declared.put(renamed == null ? component.getName() : renamed.value(), component.getType());
                }
            }
        }
        return declared;
    }

    private static boolean takesBody(HandlerMethod method) {
        return Stream.of(method.getMethodParameters())
                .anyMatch(parameter -> parameter.hasParameterAnnotation(RequestBody.class));
    }
}
