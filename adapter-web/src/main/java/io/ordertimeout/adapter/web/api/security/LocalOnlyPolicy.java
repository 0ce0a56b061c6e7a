package io.ordertimeout.adapter.web.api.security;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;

/**
 * Allows only plain local calls, for a service without API keys. Listening on loopback is not enough: a web page can
 * post there, DNS rebinding can point a foreign name at it, and a proxy can expose it. Each of these shows in the
 * headers.
 */
final class LocalOnlyPolicy implements AccessPolicy {
    private static final String LOOPBACK = "(?:localhost|127(?:\\.\\d{1,3}){3}|\\[(?:::1|0:0:0:0:0:0:0:1)])";
    private static final Pattern HOST = Pattern.compile(LOOPBACK, Pattern.CASE_INSENSITIVE);
    private static final Pattern ORIGIN = Pattern.compile("https?://" + LOOPBACK + "(?::(\\d{1,5}))?");
    private static final Set<String> FORWARDING =
            Set.of("forwarded", "via", "x-real-ip", "x-client-ip", "true-client-ip", "cf-connecting-ip");

    @Override
    public boolean mayWrite(HttpServletRequest request) {
        return HOST.matcher(request.getServerName()).matches() && !hasForeignOrigin(request) && !isForwarded(request);
    }

    @Override
    public boolean allows(HttpServletRequest request) {
        return mayWrite(request);
    }

    @Override
    public void reject(HttpServletRequest request, HttpServletResponse response) throws IOException {
        ProblemCode.LOCAL_ONLY.problem().send(response);
    }

    /** A page from another local port is another program's, so it is foreign too. */
    private static boolean hasForeignOrigin(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin == null) {
            return false;
        }
        Matcher local = ORIGIN.matcher(origin);
        int usualPort = origin.startsWith("https") ? 443 : 80;
        return !local.matches()
                || request.getServerPort() != (local.group(1) == null ? usualPort : Integer.parseInt(local.group(1)));
    }

    private static boolean isForwarded(HttpServletRequest request) {
        for (String header : Collections.list(request.getHeaderNames())) {
            String name = header.toLowerCase(Locale.ROOT);
            if (name.startsWith("x-forwarded") || FORWARDING.contains(name)) {
                return true;
            }
        }
        return false;
    }
}
