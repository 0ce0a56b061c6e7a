package io.ordertimeout.adapter.web.api.request;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * {@code curl -d} labels its JSON as a form. Spring would rebuild such a body from the request's parameters instead of
 * reading it, so this filter changes the label and keeps its charset.
 */
@Component
final class FormAsJsonFilter extends OncePerRequestFilter {
    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String type = request.getContentType();
        if (type == null || !type.contains(MediaType.APPLICATION_FORM_URLENCODED_VALUE)) {
            chain.doFilter(request, response);
            return;
        }
        HttpServletRequest relabelled = new HttpServletRequestWrapper(request) {
            @Override
            public String getContentType() {
                return type.replace(MediaType.APPLICATION_FORM_URLENCODED_VALUE, MediaType.APPLICATION_JSON_VALUE);
            }
        };
        chain.doFilter(relabelled, response);
    }
}
