package io.ordertimeout.bootstrap.settings;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;

/** Warns whoever has moved from the embedded database to a server, since pending orders may have stayed behind. */
record UnusedDataFolderWarning(ServiceSettings settings) implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(UnusedDataFolderWarning.class);

    @Override
    public void run(ApplicationArguments arguments) {
        Path folder = settings.dataFolder().toAbsolutePath().normalize();
        if (!settings.database().isEmbedded() && DatabaseSettings.isDataFolder(folder)) {
            LOG.warn(
                    "Nothing acts on the embedded database in {}, since this instance uses {}. To move its orders, stop this instance before it takes any, and run: java -jar order-timeout.jar copy --from={} --to=<JDBC URL>. Once they are moved, or if they do not matter, delete that folder",
                    folder,
                    settings.database(),
                    folder);
        }
    }
}
