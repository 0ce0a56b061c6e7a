package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.Type;
import org.springframework.boot.SpringBootVersion;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * The starter is compiled against the newest libraries, and the JVM misses a method only when a call reaches it. So this
 * looks up every method and field that the starter names, even on paths that no test here takes.
 */
class LinkageTest {
    private static final int FIELD_REF = 9;
    private static final int INTERFACE_METHOD_REF = 11;
    private static final Set<String> EXEMPT = Set.of(
            // Only the standalone service runs it.
            "/standalone/",
            "/web/client/",
            "/web/api/metrics/",
            "/web/api/openapi/",
            "/web/api/security/",
            "/web/api/tomcat/",
            // Only a shop that has Jackson 3 loads it.
            "/Jackson3TreeReader.class",
            // It asks for Jackson's version first, and ShopContract runs it.
            "/JacksonJsonComparator.class");

    /** It has no observations, transaction listeners or dashboard, and loads only the class that says so. */
    private static final Pattern NOT_ON_BOOT_2 = Pattern.compile(
            "EndListener|MicrometerCallObserver|ObservationAutoConfiguration|/adapter/web/|/dashboard/(?!OrderTimeoutDashboardAutoConfiguration.class)");

    @Test
    void everyMemberThatTheStarterUsesExists() throws IOException {
        // Each Spring Boot loads only one of the two.
        String otherHealth = SpringBootVersion.getVersion().startsWith("4.")
                ? "OrderTimeoutBoot3HealthAutoConfiguration"
                : "OrderTimeoutHealthAutoConfiguration";
        boolean isBoot2 = SpringBootVersion.getVersion().startsWith("2.");
        Set<String> missing = new TreeSet<>();
        int checked = 0;
        for (Resource file :
                new PathMatchingResourcePatternResolver().getResources("classpath*:io/ordertimeout/**/*.class")) {
            String url = file.getURL().toString();
            if (url.startsWith("jar:")
                    && !url.contains("-tests.jar")
                    && !url.contains(otherHealth)
                    && !(isBoot2 && NOT_ON_BOOT_2.matcher(url).find())
                    && EXEMPT.stream().noneMatch(url::contains)) {
                try (InputStream bytes = file.getInputStream()) {
                    collectMissing(new ClassReader(bytes), missing);
                    checked++;
                }
            }
        }

        assertThat(checked).isGreaterThan(100);
        assertThat(missing).isEmpty();
    }

    private static void collectMissing(ClassReader reader, Set<String> missing) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int at = reader.getItem(item);
            if (at == 0 || reader.readByte(at - 1) < FIELD_REF || reader.readByte(at - 1) > INTERFACE_METHOD_REF) {
                continue;
            }
            String owner = reader.readClass(at, buffer).replace('/', '.');
            int nameAndType = reader.getItem(reader.readUnsignedShort(at + 2));
            String member = reader.readUTF8(nameAndType, buffer) + reader.readUTF8(nameAndType + 2, buffer);
            if (!isProvided(owner) && !exists(owner, member)) {
                missing.add(reader.getClassName() + " uses " + owner + "." + member);
            }
        }
    }

    /** The JDK's and our own. H2 is used only by a shop that has it. */
    private static boolean isProvided(String owner) {
        return Stream.of("java.", "[", "io.ordertimeout.", "org.h2.").anyMatch(owner::startsWith);
    }

    private static boolean exists(String owner, String member) {
        try {
            return members(Class.forName(owner, false, LinkageTest.class.getClassLoader()))
                    .anyMatch(member::equals);
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static Stream<String> members(Class<?> type) {
        return Stream.concat(
                Arrays.stream(type.getDeclaredConstructors()).map(c -> "<init>" + Type.getConstructorDescriptor(c)),
                inheritable(type));
    }

    private static Stream<String> inheritable(Class<?> type) {
        Stream<String> own = Stream.concat(
                Arrays.stream(type.getDeclaredMethods()).map(m -> m.getName() + Type.getMethodDescriptor(m)),
                Arrays.stream(type.getDeclaredFields()).map(f -> f.getName() + Type.getDescriptor(f.getType())));
        Stream<Class<?>> parents = Stream.concat(Stream.of(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
        return Stream.concat(own, parents.filter(Objects::nonNull).flatMap(LinkageTest::inheritable));
    }
}
