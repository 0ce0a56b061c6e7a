package io.ordertimeout.adapter.web.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls the API through MockMvc, with these headers. A path is sent as it is given, so it must be percent-encoded. */
public record Api(MockMvc mvc, Map<String, String> headers) {
    public record Answer(int status, HttpHeaders headers, String text) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(text);
        }

        /** The body, once the status is as expected. */
        public JsonNode expect(int expected) {
            assertThat(status).as(text).isEqualTo(expected);
            return json();
        }
    }

    /** JSON written with single quotes. */
    public static String json(String text) {
        return text.replace('\'', '"');
    }

    /** Checks that the answer is this problem, and returns it. */
    public static JsonNode problem(Answer answer, int status, String code) {
        JsonNode problem = answer.expect(status);
        assertThat(answer.headers().getFirst("Content-Type")).isEqualTo("application/problem+json");
        assertThat(problem.path("code").asString()).as(answer.text()).isEqualTo(code);
        assertThat(problem.path("status").asInt()).isEqualTo(status);
        return problem;
    }

    public static List<String> each(JsonNode items, String pointer) {
        return items.valueStream().map(item -> item.at(pointer).asString()).toList();
    }

    /** Each is a line such as {@code Accept: text/html}. */
    public Api with(String... headerLines) {
        Map<String, String> all = new HashMap<>(headers);
        for (String line : headerLines) {
            String[] header = line.split(": ", 2);
            all.put(header[0], header[1]);
        }
        return new Api(mvc, all);
    }

    public Answer get(String path) {
        return call("GET " + path, null);
    }

    public Answer post(String path, Object body) {
        return call("POST " + path, body);
    }

    public Answer put(String path, Object body) {
        return call("PUT " + path, body);
    }

    /**
     * Sends a request such as {@code DELETE /v1/timers/a/b}.
     *
     * @param body bytes or a string as they are, null for none, and anything else as JSON
     */
    public Answer call(String request, Object body) {
        String[] parts = request.split(" ", 2);
        try {
            MockHttpServletResponse response = mvc.perform(
                            MockMvcRequestBuilders.request(HttpMethod.valueOf(parts[0]), URI.create(parts[1]))
                                    .with(built -> asFromAServer(built, body)))
                    .andReturn()
                    .getResponse();
            HttpHeaders answered = new HttpHeaders();
            response.getHeaderNames().forEach(name -> answered.addAll(name, response.getHeaders(name)));
            return new Answer(response.getStatus(), answered, response.getContentAsString(UTF_8));
        } catch (Exception e) {
            throw new IllegalStateException(request + " failed", e);
        }
    }

    public JsonNode place(String id, String timeout) {
        return post("/v1/orders", Map.of("id", id, "timeout", timeout)).expect(201);
    }

    public JsonNode order(String id) {
        return get("/v1/orders/" + id).expect(200);
    }

    /** Runs after MockMvc's builder, which would parse a body that is labelled as a form. */
    private MockHttpServletRequest asFromAServer(MockHttpServletRequest request, Object body) {
        request.setServletPath(request.getRequestURI());
        request.setPathInfo(null);
        headers.forEach(request::addHeader);
        if (body instanceof byte[] bytes) {
            request.setContent(bytes);
        } else if (body != null) {
            request.setContent(
                    (body instanceof String text ? text : JsonMapper.shared().writeValueAsString(body))
                            .getBytes(UTF_8));
        }
        if (body == null) {
            markFinished(request);
        } else {
            request.addHeader(HttpHeaders.CONTENT_LENGTH, request.getContentLength());
        }
        return request;
    }

    /** A server's empty input is finished from the start, and a mock's only once it has been read. */
    private static void markFinished(MockHttpServletRequest request) {
        try {
            request.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
