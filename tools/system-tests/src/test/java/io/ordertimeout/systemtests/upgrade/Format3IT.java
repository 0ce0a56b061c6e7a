package io.ordertimeout.systemtests.upgrade;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The jar on databases that release 3.0 wrote. */
class Format3IT {

    @ParameterizedTest
    @MethodSource("io.ordertimeout.systemtests.upgrade.Story#ofRelease3")
    void opensWholeAndWaitingWorkGoesOn(Story story) throws IOException {
        DatabaseSettings database;
        try (Service service = new Service()) {
            database = story.install(service);
            story.assertOpensWholeAndWaitingWorkGoesOn(service);
        }
        // Last, because H2's file is locked while the service runs.
        story.assertViewsAreWhole(TestDatabase.sql(database));
    }
}
