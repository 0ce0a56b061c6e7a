package io.ordertimeout.systemtests.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.systemtests.testing.Service;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Generates a Java client from the served description, compiles it, and runs {@code OrderStory.java}
 * through it. The generator and the clients' libraries are in {@code target}, off this module's class path.
 */
@Tag("slow")
public class GeneratedClientIT {
    private static final String KEY = "a-key-for-the-generated-client";
    private static final Path STORY = Path.of("src/test/resources/generated-client/java");
    private static final Path TOOLS = Path.of("target/generated-client");

    /** Lets this test call code that is compiled after it. */
    public interface Story {
        void run(String apiKey) throws Exception;
    }

    @TempDir
    private Path project;

    @ParameterizedTest
    @ValueSource(strings = {"okhttp-gson", "restclient"})
    void anOrdersWholeStoryRunsThroughAGeneratedClient(String library) throws Exception {
        try (Receiver shop = Receiver.start().answer(Answer.status(500));
                Service service = new Service()
                        .flag("server.servlet.context-path", "/shop")
                        .set("api-keys", KEY)
                        .set("webhooks.shop.url", shop.url())
                        .set("webhooks.shop.secret", Receiver.SECRET)
                        .set("webhooks.shop.types", "order.refund_required")
                        .set("webhooks.shop.retry-delays", "10ms")) {
            generate(library, service.start().url() + "/shop/v3/api-docs");
            try (URLClassLoader client = compile(library)) {
                ((Story) client.loadClass("OrderStory").getConstructor().newInstance()).run(KEY);
            }
        }
    }

    private void generate(String library, String description) throws IOException, InterruptedException {
        Path log = project.resolve("generator.log");
        Process generator = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        TOOLS.resolve("openapi-generator-cli.jar").toString(),
                        "generate",
                        "--generator-name=java",
                        "--library=" + library,
                        "--input-spec=" + description,
                        "--output=" + project,
                        "--global-property=apis,models,supportingFiles,apiDocs=false,modelDocs=false,apiTests=false,modelTests=false")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(generator.waitFor(3, TimeUnit.MINUTES)).isTrue();
            assertThat(generator.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            generator.destroyForcibly();
        }
    }

    private URLClassLoader compile(String library) throws IOException {
        Path classes = Files.createDirectory(project.resolve("classes"));
        List<Path> jars = filesIn(TOOLS.resolve("lib"));
        String classPath = Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        jars.stream().map(Path::toString))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-nowarn", "-encoding", "UTF-8", "-cp", classPath, "-d", classes.toString()));
        arguments.add(STORY.resolve("OrderStory.java").toString());
        arguments.add(STORY.resolve(library + "/Library.java").toString());
        filesIn(project.resolve("src/main/java")).forEach(source -> arguments.add(source.toString()));

        StringWriter errors = new StringWriter();
        PrintWriter out = new PrintWriter(errors, true);
        int status = ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString()).isZero();

        List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), getClass().getClassLoader());
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
