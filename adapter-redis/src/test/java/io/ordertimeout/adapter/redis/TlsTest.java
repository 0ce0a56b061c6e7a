package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.BackendFixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.redis.BackendFixture.Instance;
import io.ordertimeout.adapter.redis.testing.RedisCluster;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.testing.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The certificate names {@code localhost}, and no address. The tests take turns, since the JVM has one trust store. */
@Execution(ExecutionMode.SAME_THREAD)
class TlsTest {
    private static final String TRUST_STORE = "javax.net.ssl.trustStore";

    @TempDir
    private static Path folder;

    @AutoClose
    private final BackendFixture fixture = new BackendFixture();

    @BeforeAll
    static void makeCertificate() {
        run("openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=redis"
                + " -addext subjectAltName=DNS:localhost");
        run(Path.of(System.getProperty("java.home"), "bin", "keytool")
                + " -importcert -noprompt -file cert.pem -keystore trust.jks -storetype JKS -storepass changeit");
    }

    @AfterEach
    void distrustCertificate() {
        System.clearProperty(TRUST_STORE);
    }

    @Test
    void speaksOnlyToAServerThatItTrusts() {
        try (RedisServer redis = RedisServer.start(tlsArguments().toArray(String[]::new))) {
            List<Instance> instances =
                    List.of(fixture.start(urlOf(redis)), fixture.start(urlOf(redis) + "?verifyPeer=CA"));
            for (Instance instance : instances) {
                eventually().until(() -> instance.port.health().toString().contains("certification path"));
            }

            trustCertificate();

            instances.forEach(Instance::awaitWorking);
        }
    }

    @Test
    @Tag("slow")
    void namesTwoCuresForAClusterThatAnnouncesAddressesAndBothWork() {
        trustCertificate();
        try (RedisCluster cluster = RedisCluster.start(TlsTest::tlsArguments)) {
            String url = urlOf(cluster.node(0));
            Instance strict = fixture.start(url);
            assertThat(strict.awaitHealthIssue("redis_certificate_mismatch").toString())
                    .contains("127.0.0.1", "verifyPeer=CA", "cluster-announce-hostname");

            fixture.start(url + "?verifyPeer=CA").awaitWorking().port.close();

            for (int i = 0; i < 3; i++) {
                cluster.node(i).run("config", "set", "cluster-announce-hostname", "localhost");
            }
            strict.awaitWorking();
        }
    }

    private static void trustCertificate() {
        System.setProperty(TRUST_STORE, folder.resolve("trust.jks").toString());
    }

    private static List<String> tlsArguments() {
        String certificate = folder.resolve("cert.pem").toString();
        return List.of(
                "--tls-port",
                "" + ServerProcess.freePort(),
                "--tls-cluster",
                "yes",
                "--tls-auth-clients",
                "no",
                "--tls-ca-cert-file",
                certificate,
                "--tls-cert-file",
                certificate,
                "--tls-key-file",
                folder.resolve("key.pem").toString());
    }

    private static String urlOf(RedisServer redis) {
        return "rediss://localhost:" + redis.run("config", "get", "tls-port").replaceAll("\\D", "");
    }

    private static void run(String command) {
        ProcessBuilder builder = new ProcessBuilder(command.split(" ", -1)).directory(folder.toFile());
        try (ServerProcess process = ServerProcess.start(builder, folder.resolve("log"))) {
            assertThat(process.awaitExit()).as(process::log).isZero();
        }
    }
}
