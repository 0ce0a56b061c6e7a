package io.ordertimeout.bootstrap.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class UnusedDataFolderWarningTest {
    private static final DatabaseSettings SERVER =
            DatabaseSettings.server("jdbc:postgresql://127.0.0.1/shop", null, null);

    @Test
    void warnsOnlyOfAnEmbeddedDatabaseThatAServerHasReplaced(@TempDir Path folder, CapturedOutput log)
            throws IOException {
        start(SERVER, folder);
        Files.createFile(folder.resolve("order-timeout.mv.db"));
        start(DatabaseSettings.embedded(folder), folder);
        assertThat(log).doesNotContain("WARN");

        start(SERVER, folder);
        assertThat(log).contains("WARN", "copy --from=" + folder);
    }

    private static void start(DatabaseSettings database, Path folder) {
        new UnusedDataFolderWarning(new ServiceSettings(database, folder, mock(), mock())).run(mock());
    }
}
