package io.ordertimeout.systemtests.dashboard;

import io.ordertimeout.spring.DashboardAccess;
import io.ordertimeout.spring.DashboardAccess.Level;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/** A shop under {@code /shop}, with a cookie login and an advice that wraps every response. A user's name is a {@link Level}. */
@Import({ShopWithLogin.Wrapping.class, ShopWithLogin.Pages.class})
class ShopWithLogin {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; require-trusted-types-for 'script'";

    static ConfigurableApplicationContext start(Class<?> login) {
        return new SpringApplicationBuilder(ShopWithLogin.class, login)
                .properties(
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "server.servlet.context-path=/shop",
                        "server.servlet.session.cookie.path=/",
                        "server.servlet.session.tracking-modes=cookie",
                        "server.tomcat.use-relative-redirects=true",
                        "spring.jackson.property-naming-strategy=SNAKE_CASE",
                        "spring.main.banner-mode=off",
                        "springdoc.api-docs.enabled=false")
                .run();
    }

    @Bean
    JdbcTransactionManager transactionManager() {
        return new JdbcTransactionManager(
                new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1"));
    }

    /** With its defaults: a write needs the CSRF token. */
    @EnableAutoConfiguration
    static class SpringSecurity {
        @Bean
        SecurityFilterChain filters(HttpSecurity http) {
            return http.authorizeHttpRequests(calls -> calls.requestMatchers("/login", "/home")
                            .permitAll()
                            .anyRequest()
                            .authenticated())
                    .formLogin(login -> login.loginPage("/login")
                            .successHandler((request, response, user) -> response.sendRedirect("home")))
                    .headers(headers -> headers.contentSecurityPolicy(content -> content.policyDirectives(POLICY)))
                    .build();
        }

        @Bean
        UserDetailsService users() {
            return name ->
                    User.withUsername(name).password("{noop}secret").roles(name).build();
        }

        @Bean
        DashboardAccess access() {
            return request -> request.isUserInRole("WRITE")
                    ? Level.WRITE
                    : request.isUserInRole("READ") ? Level.READ : Level.NONE;
        }
    }

    /** As on an intranet without HTTPS, where a browser does not say which site a request comes from. */
    @EnableAutoConfiguration(
            excludeName = {
                "org.springframework.boot.security.autoconfigure.SecurityAutoConfiguration",
                "org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration",
                "org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration",
                "org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterAutoConfiguration",
                "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration"
            })
    @RestController
    static class OnlyAnInterceptor implements WebMvcConfigurer, HandlerInterceptor {
        @PostMapping("/login")
        String login(@RequestParam String username, HttpSession session) {
            session.setAttribute("user", username);
            return "Welcome";
        }

        @Override
        public void addInterceptors(InterceptorRegistry registry) {
            registry.addInterceptor(this).excludePathPatterns("/login", "/home");
        }

        @Override
        public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
                throws IOException {
            response.setHeader("Content-Security-Policy", POLICY);
            Object user = request.getSession().getAttribute("user");
            if (user == null) {
                // Many such logins refuse with the status 200.
                response.getWriter().write("{\"code\":401}");
                return false;
            }
            request.setAttribute("user", user);
            return true;
        }

        @Bean
        DashboardAccess access() {
            return request -> Level.valueOf((String) request.getAttribute("user", RequestAttributes.SCOPE_REQUEST));
        }

        @Bean
        Filter withoutFetchMetadata() {
            return (request, response, chain) -> chain.doFilter(
                    new HttpServletRequestWrapper((HttpServletRequest) request) {
                        @Override
                        public String getHeader(String name) {
                            return name.equals("Sec-Fetch-Site") ? null : super.getHeader(name);
                        }
                    },
                    response);
        }
    }

    @RestController
    static class Pages {
        @GetMapping("/login")
        void login(HttpServletRequest request, HttpServletResponse response) throws IOException {
            String token = request.getAttribute("_csrf") instanceof CsrfToken csrf ? csrf.getToken() : "";
            response.setContentType(MediaType.TEXT_HTML_VALUE);
            response.getWriter().write("""
                <form method="post"><input name="username"><input name="password" value="secret">
                <input name="_csrf" value="%s"><button>Sign in</button></form>""".formatted(token));
        }

        @GetMapping("/home")
        String home() {
            return "Welcome";
        }
    }

    @RestControllerAdvice
    static class Wrapping implements ResponseBodyAdvice<Object> {
        @Override
        public boolean supports(MethodParameter result, Class<? extends HttpMessageConverter<?>> converter) {
            return true;
        }

        @Override
        public Object beforeBodyWrite(
                Object body,
                MethodParameter result,
                MediaType type,
                Class<? extends HttpMessageConverter<?>> converter,
                ServerHttpRequest request,
                ServerHttpResponse response) {
            return body instanceof String text ? "Wrapped: " + text : Map.of("wrapped", body);
        }
    }
}
