package io.ordertimeout.bootstrap.settings;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.standalone.UnusedDataFolder;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;

/** Warns whoever has moved from the embedded database to a server, and left pending orders behind. */
record UnusedDataFolderWarning(ServiceSettings settings, SqlStores stores) implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(UnusedDataFolderWarning.class);

    @Override
    public void run(ApplicationArguments arguments) {
        Path folder = settings.dataFolder().toAbsolutePath().normalize();
        if (!settings.database().isEmbedded()
                && UnusedDataFolder.hasPending(folder, stores.orders(), stores.timers())) {
            LOG.warn(
                    "The embedded database in {} holds pending orders or timers that {} lacks, and nothing will act on them. Before this instance takes any order, stop it and move them: java -jar order-timeout.jar copy --from={} --to=<JDBC URL>. If they do not matter, delete that folder",
                    folder,
                    settings.database(),
                    folder);
        }
    }
}
