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

/**
 * Makes Swagger UI share the key that the dashboard keeps for the tab, so that nobody enters it twice and either page can
 * forget it. Adds a link back.
 */
@Component
class SwaggerUiApiKeyTransformer extends SwaggerIndexPageTransformer {
    private static final String START = "SwaggerUIBundle({";
    private static final String SIGN_IN = """
    onComplete: () => {
      const key = sessionStorage.getItem('order-timeout.key');
      if (key) window.ui.preauthorizeApiKey('apiKey', key);
      window.ui.getStore().subscribe(() => {
        const used = window.ui.authSelectors.authorized().getIn(['apiKey', 'value']);
        if (used) sessionStorage.setItem('order-timeout.key', used);
        else sessionStorage.removeItem('order-timeout.key');
      });
      const back = Object.assign(document.createElement('a'), { id: 'dashboard', href: '../' });
      back.textContent = (localStorage.getItem('order-timeout.language') ?? navigator.language).startsWith('zh') ? '← 控制台' : '← Dashboard';
      Object.assign(back.style, { display: 'inline-block', margin: '16px 20px 0', font: '600 14px sans-serif' });
      document.body.prepend(back);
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
