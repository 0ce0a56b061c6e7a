package io.ordertimeout.adapter.web.api.request;

import java.util.List;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.annotation.Configuration;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.accept.ContentNegotiationStrategy;
import org.springframework.web.accept.HeaderContentNegotiationStrategy;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.ServletRequestPathUtils;

/** Makes the calls under {@code /v1} read and write JSON, whatever the headers say. */
@Configuration(proxyBeanMethods = false)
class WebMvcConfiguration implements WebMvcConfigurer {
    private final JsonBodyConverter bodies;

    WebMvcConfiguration(JsonBodyConverter bodies) {
        this.bodies = bodies;
    }

    @Override
    @SuppressWarnings("removal") // Spring 6, under the dashboard in a shop, lacks its successor.
    public void extendMessageConverters(List<HttpMessageConverter<?>> converters) {
        converters.addAll(0, List.of(bodies, new JsonReplyConverter()));
    }

    /** Reads an enum constant in either case. */
    @Override
    public void addFormatters(FormatterRegistry registry) {
        ApplicationConversionService.addApplicationConverters(registry);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new UndeclaredInputInterceptor(bodies)).addPathPatterns("/v1/**");
    }

    /**
     * Ignores Accept under {@code /v1}. Spring checks it only after the controller has committed, and a 406 would then
     * tell the caller that a successful change had failed.
     */
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        ContentNegotiationStrategy byHeader = new HeaderContentNegotiationStrategy();
        negotiation.strategies(
                List.of(request -> pathOf((ServletWebRequest) request).startsWith("/v1/")
                        ? List.of(MediaType.APPLICATION_JSON)
                        : byHeader.resolveMediaTypes(request)));
    }

    private static String pathOf(ServletWebRequest request) {
        return ServletRequestPathUtils.getParsedRequestPath(request.getRequest())
                .pathWithinApplication()
                .value();
    }
}
