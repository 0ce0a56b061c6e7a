package io.ordertimeout.adapter.web.api.request;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/** Binds a missing body as an object without fields, so that its error names the field that is required. */
@ControllerAdvice
class EmptyBodyAdvice extends RequestBodyAdviceAdapter {
    private final JsonBodyConverter bodies;

    EmptyBodyAdvice(JsonBodyConverter bodies) {
        this.bodies = bodies;
    }

    @Override
    public boolean supports(MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
        return JsonRequest.class.isAssignableFrom(parameter.getParameterType());
    }

    @Override
    public Object handleEmptyBody(
            @Nullable Object body,
            HttpInputMessage message,
            MethodParameter parameter,
            Type type,
            Class<? extends HttpMessageConverter<?>> converter) {
        return bodies.readEmpty(parameter.getParameterType().asSubclass(JsonRequest.class));
    }
}
