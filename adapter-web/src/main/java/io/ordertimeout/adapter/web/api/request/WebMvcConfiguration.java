package io.ordertimeout.adapter.web.api.request;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.web.json.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.StreamUtils;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;

/**
 * Makes the controllers read and write JSON in one way, whatever the headers say, and whichever JSON libraries and settings the program
 * has. Spring's converters would check Accept only after the controller has committed, and a 406 would then tell the caller that a
 * successful change had failed.
 */
@Configuration(proxyBeanMethods = false)
class WebMvcConfiguration implements WebMvcConfigurer {

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new RecordArguments()).addPathPatterns("/v1/**");
    }

    /** Spring has no setting for a resolver or a handler that is asked before its own. Nothing depends on this bean, so it must not be lazy. */
    @Bean
    @Lazy(false)
    static InitializingBean recordsFirst(RequestMappingHandlerAdapter adapter) {
        return () -> {
            adapter.setArgumentResolvers(prepend(new RecordArguments(), adapter.getArgumentResolvers()));
            adapter.setReturnValueHandlers(prepend(new RecordReplies(), adapter.getReturnValueHandlers()));
        };
    }

    private static <T> List<T> prepend(T ours, @Nullable List<T> springs) {
        return Stream.concat(Stream.of(ours), requireNonNull(springs).stream()).toList();
    }

    /** Writes a record, or a {@code ResponseEntity} with a status and a record. */
    private static final class RecordReplies implements HandlerMethodReturnValueHandler {
        @Override
        public boolean supportsReturnType(MethodParameter returned) {
            MethodParameter body = returned.getParameterType() == ResponseEntity.class ? returned.nested() : returned;
            return body.getNestedParameterType().getName().startsWith("io.ordertimeout.adapter.web.");
        }

        @Override
        public void handleReturnValue(
                @Nullable Object reply, MethodParameter returned, ModelAndViewContainer view, NativeWebRequest call)
                throws IOException {
            HttpServletResponse response = requireNonNull(call.getNativeResponse(HttpServletResponse.class));
            if (reply instanceof ResponseEntity<?> withStatus) {
                response.setStatus(withStatus.getStatusCode().value());
                reply = withStatus.getBody();
            }
            view.setRequestHandled(true);
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            Json.MAPPER.writeValue(StreamUtils.nonClosing(response.getOutputStream()), reply);
        }
    }
}
