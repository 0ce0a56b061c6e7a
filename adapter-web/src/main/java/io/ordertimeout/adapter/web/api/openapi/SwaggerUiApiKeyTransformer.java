package io.ordertimeout.adapter.web.api.openapi;

import java.io.IOException;
import java.io.InputStream;
import org.springdoc.core.properties.SwaggerUiConfigParameters;
import org.springdoc.core.properties.SwaggerUiConfigProperties;
import org.springdoc.core.properties.SwaggerUiOAuthProperties;
import org.springdoc.core.providers.ObjectMapperProvider;
import org.springdoc.webmvc.ui.SwaggerIndexPageTransformer;
import org.springdoc.webmvc.ui.SwaggerWelcomeCommon;
import org.springframework.stereotype.Component;

/** Gives Swagger UI the key that the dashboard keeps for the tab, so that nobody enters it twice. */
@Component
class SwaggerUiApiKeyTransformer extends SwaggerIndexPageTransformer {
    private static final String START = "SwaggerUIBundle({";
    private static final String SIGN_IN = """
    onComplete: () => {
      const key = sessionStorage.getItem('order-timeout.key');
      if (key) window.ui.preauthorizeApiKey('apiKey', key);
    },""";

    SwaggerUiApiKeyTransformer(
            SwaggerUiConfigProperties ui,
            SwaggerUiOAuthProperties oauth,
            SwaggerWelcomeCommon welcome,
            ObjectMapperProvider json) {
        super(ui, oauth, welcome, json);
    }

    @Override
    protected String defaultTransformations(SwaggerUiConfigParameters parameters, InputStream initializer)
            throws IOException {
        return super.defaultTransformations(parameters, initializer).replace(START, START + SIGN_IN);
    }
}
