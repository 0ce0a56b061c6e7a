package io.ordertimeout.spring.dashboard;

import java.io.IOException;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Serves the dashboard's files, as Spring Boot does in the jar. */
final class DashboardPages implements WebMvcConfigurer {
    /** The pages name no version. A WebJars locator would find it, but Spring Boot would then use that for the shop's files too. */
    private final String chartVersion;

    DashboardPages() throws IOException {
        chartVersion = PropertiesLoaderUtils.loadProperties(
                        new ClassPathResource("META-INF/maven/org.webjars.npm/uplot/pom.properties"))
                .getProperty("version");
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/**").addResourceLocations("classpath:/order-timeout-dashboard/");
        registry.addResourceHandler("/webjars/uplot/**")
                .addResourceLocations("classpath:/META-INF/resources/webjars/uplot/" + chartVersion + "/");
    }
}
