package io.ordertimeout.systemtests.shop;

import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shop guide's commands and configuration as printed. Only the ports are changed. */
@Tag("slow")
class ShopGuideIT {
    private static final String PRINT_STATUSES =
            "curl() { command curl -sS --noproxy '*' -o reply-$((++n)) -w '%{http_code}\\n' \"$@\"; }\n";

    @TempDir
    Path folder;

    @Test
    void tryingItPrintsWhatTheGuideSays() throws IOException {
        GuidePage section = GuidePage.read("shop-guide.md").between("## Try it", "## 1.");
        int port = ServerProcess.freePort();
        Files.createSymbolicLink(folder.resolve("docs"), Path.of("../../docs").toAbsolutePath());
        // The real script would also build the jar, which is there already.
        Path run = Files.createDirectory(folder.resolve("scripts")).resolve("run");
        Files.writeString(
                run,
                "exec '%s/bin/java' -XX:TieredStopAtLevel=1 -jar '%s' --server.port=%d \"$@\""
                        .formatted(System.getProperty("java.home"), Service.jar(), port));
        Files.setPosixFilePermissions(run, PosixFilePermissions.fromString("rwx------"));
        String firstTerminal = section.blocks("sh").get(0).replace("9000", Integer.toString(ServerProcess.freePort()));

        try (ServerProcess terminal = ServerProcess.start(bash(firstTerminal), folder.resolve("terminal.log"))) {
            eventually().until(() -> terminal.log().contains("order-timeout is ready"));
            runCommands(section.blocks("sh").get(1), port);

            eventually()
                    .untilAsserted(() -> assertThat(terminal.log())
                            .contains("Queued welcome for u42", "Returned the stock of order A3001"));
        }
    }

    @Test
    void itsConfigurationTakesEveryEventAndItsCommandsGetTheirStatuses() throws IOException {
        GuidePage guide = GuidePage.read("shop-guide.md").between("## 1.", "## When the receiver fails");
        Answer paid = Answer.json(guide.blocks("json").get(0));
        try (Receiver shop = Receiver.start()
                        .answer(call -> call.uri().getPath().endsWith("payment-check") ? paid : Answer.OK);
                Service service = new Service()) {
            Files.writeString(service.home().resolve("application.yml"), String.join("", guide.blocks("yaml")));
            Api api = service.variable("SHOP_URL", "http://" + shop.url().getAuthority())
                    .variable("WEBHOOK_SECRET", Receiver.SECRET)
                    .variable("PAYMENT_CHECK_SECRET", Receiver.SECRET)
                    .start()
                    .api();

            runCommands(String.join("", guide.blocks("sh")), service.port());
            // The import is the last call but one.
            Path imported =
                    folder.resolve("reply-" + (guide.matches("(?m)^(curl) ").size() - 1));
            assertThat(Api.JSON.readTree(imported).at("/results/0/status").asInt())
                    .as("importing what checkout registered")
                    .isEqualTo(200);

            // What the guide leaves to time.
            api.post(
                            "/v1/orders",
                            Map.of("id", "due", "timeout", "2s", "amount", 1999, "remindBefore", List.of("1900ms")))
                    .expect(201);
            api.put("/v1/timers/welcome/u43", Map.of("delay", "1ms")).expect(200);
            api.awaitStatus("due", "PAID");
            eventually()
                    .untilAsserted(() -> assertThat(shop.calls())
                            .allMatch(Call::signed)
                            .extracting(Call::type)
                            .containsAll(guide.matches("`((?:order|timer)\\.[a-z_]+)`")));
            eventually()
                    .untilAsserted(() -> assertThat(shop.calls())
                            .extracting(call -> call.data().path("refund"))
                            .contains(Api.JSON.readTree(guide.blocks("json").get(1))));
            assertThat(api.get("/v1/status").expect(200).get("reasons")).isEmpty();
        }
    }

    /** Each curl must get the status that its comment names. */
    private void runCommands(String commands, int port) {
        ProcessBuilder script =
                bash(PRINT_STATUSES + commands.replace("localhost:8080", "127.0.0.1:" + port) + "echo done");
        try (ServerProcess shell = ServerProcess.start(script, folder.resolve("commands.log"))) {
            eventually().until(() -> shell.log().endsWith("done\n"));
            assertThat(shell.log().lines().filter(line -> !line.equals("done")))
                    .isNotEmpty()
                    .containsExactlyElementsOf(new GuidePage(commands).matches("(?m)^curl .*# (\\d{3})$"));
        }
    }

    private ProcessBuilder bash(String script) {
        return new ProcessBuilder("bash", "-c", script).directory(folder.toFile());
    }
}
