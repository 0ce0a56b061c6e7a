package io.ordertimeout.adapter.persistence.database;

import static io.ordertimeout.domain.change.UnavailableReason.FULL;
import static io.ordertimeout.domain.change.UnavailableReason.READ_ONLY;
import static io.ordertimeout.domain.change.UnavailableReason.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OutageTrackerTest {
    private long now;
    private boolean poolExhausted;
    private final OutageTracker onServer = watching(false, 2);
    private final OutageTracker embedded = watching(true, 2);

    @Test
    void onlyAProbeEndsAnOutage() {
        onServer.failed(READ_ONLY, failure(READ_ONLY), now);
        onServer.committed();
        assertThat(codeOf(onServer)).isEqualTo("database_read_only");

        probe(onServer);
        assertThat(onServer.outage()).isEmpty();
    }

    @Test
    void aStatementThatIsSlowToFailBeginsNoSecondOutage() {
        long began = now;
        onServer.failed(UNREACHABLE, failure(UNREACHABLE), began);
        pass(5);
        probe(onServer);

        onServer.failed(UNREACHABLE, failure(UNREACHABLE), began);

        assertThat(onServer.outage()).isEmpty();
    }

    @Test
    void aProbeThatSucceedsMeanwhileHidesNoFailure() {
        long began = now;
        pass(1);
        probe(onServer);

        onServer.failed(FULL, failure(FULL), began);

        assertThat(codeOf(onServer)).isEqualTo("database_full");
    }

    @Test
    void aFullDatabaseStaysSoWhileAnyWriteFindsItFull() {
        for (int i = 0; i < 5; i++) {
            onServer.failed(FULL, failure(FULL), now);
            onServer.failed(UNREACHABLE, failure(UNREACHABLE), now);
            pass(5);
            probe(onServer);
            assertThat(codeOf(onServer)).isEqualTo("database_full");
        }
        pass(5);
        probe(onServer);
        assertThat(onServer.outage()).isEmpty();
    }

    @Test
    void commitsThatHangAreAnOutageWithinTenSeconds() {
        pass(8);
        assertThat(onServer.outage()).isEmpty();
        pass(2);
        assertThat(codeOf(onServer)).isEqualTo("database_unavailable");
    }

    @Test
    void aRestartIsNeededOnlyWhereItCanHelp() {
        assertThat(needsRestartAfterTwoMinutesOf(onServer, UNREACHABLE)).isFalse();
        assertThat(needsRestartAfterTwoMinutesOf(embedded, FULL)).isFalse();
        assertThat(needsRestartAfterTwoMinutesOf(embedded, UNREACHABLE)).isTrue();
        assertThat(onServer.needsRestart())
                .as("its probe has not returned since")
                .isTrue();
    }

    @Test
    void aLongWaitForAConnectionIsNoHang() {
        OutageTracker patient = watching(false, 90);
        pass(100);
        assertThat(patient.needsRestart()).isFalse();
    }

    @Test
    void aShopsBusyPoolIsNeitherAnOutageNorAHang() {
        poolExhausted = true;
        pass(120);
        onServer.failed(UNREACHABLE, new IllegalStateException("Connection is not available"), now);

        assertThat(onServer.outage()).isEmpty();
        assertThat(onServer.needsRestart()).isFalse();
        assertThat(onServer.poolExhausted().orElseThrow().code()).isEqualTo("pool_exhausted");

        poolExhausted = false;
        assertThat(onServer.outage()).as("before the probe has had its turn").isEmpty();
        probe(onServer);
        assertThat(onServer.poolExhausted()).isEmpty();
    }

    @Test
    void aRefusalIsAnOutageOnlyIfThePrivilegeCheckMeetsItToo() {
        Runnable denied = () -> {
            throw onServer.failed(UnavailableReason.PRIVILEGE_MISSING, new IllegalStateException("denied"), now);
        };
        onServer.probe(onServer::committed, denied);
        onServer.failed(UnavailableReason.PRIVILEGE_MISSING, new IllegalStateException("denied"), now);
        assertThat(onServer.outage()).isEmpty();

        assertThatThrownBy(() -> onServer.probe(onServer::committed, denied)).hasMessageContaining("denied");
        assertThat(codeOf(onServer)).isEqualTo("database_privilege_missing");

        probe(onServer);
        assertThat(onServer.outage()).isEmpty();
    }

    @Test
    void withoutAProbeNoOutageBeginsSinceNoneCouldEnd() {
        onServer.stopWatching();
        onServer.failed(READ_ONLY, failure(READ_ONLY), now);
        pass(120);

        assertThat(onServer.outage()).isEmpty();
        assertThat(onServer.needsRestart()).isFalse();
    }

    private OutageTracker watching(boolean isEmbedded, int secondsForConnection) {
        OutageTracker tracker =
                new OutageTracker(isEmbedded, Duration.ofSeconds(secondsForConnection), () -> poolExhausted, () -> now);
        tracker.startWatching(() -> {});
        return tracker;
    }

    private boolean needsRestartAfterTwoMinutesOf(OutageTracker tracker, UnavailableReason reason) {
        for (int second = 0; second < 120; second++) {
            pass(1);
            assertThatThrownBy(() -> tracker.probe(
                            () -> {
                                tracker.failed(reason, failure(reason), now);
                                throw failure(reason);
                            },
                            () -> {}))
                    .isInstanceOf(StoreUnavailableException.class);
        }
        return tracker.needsRestart();
    }

    private void pass(int seconds) {
        now += Duration.ofSeconds(seconds).toNanos();
    }

    private static void probe(OutageTracker tracker) {
        tracker.probe(tracker::committed, () -> {});
    }

    private static String codeOf(OutageTracker tracker) {
        return tracker.outage().orElseThrow().code();
    }

    private static StoreUnavailableException failure(UnavailableReason reason) {
        return new StoreUnavailableException(reason, "as the test says", null);
    }
}
