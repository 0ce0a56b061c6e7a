package io.ordertimeout.systemtests.dashboard;

import static io.ordertimeout.systemtests.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.persistence.testing.TestReceivers;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.systemtests.testing.Api;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** What on-call does in the dashboard: pausing, and getting events to a receiver. */
@Tag("slow")
class OnCallIT {
    @RegisterExtension
    private static final TwoInstances SERVICE = new TwoInstances("1h");

    private final Browser page = SERVICE.page;
    private final Api api = SERVICE.api;

    @AfterEach
    void resume() {
        api.post("/v1/timeouts/resume", Map.of("grace", "0s")).expect(200);
    }

    @Test
    void resumingSaysWhatWillHappenAndOffersTheGrace() {
        api.post("/v1/timeouts/pause", null).expect(200);
        api.placeMany("held", 40, Map.of("timeout", "1ms"));
        page.click("#resume");
        page.awaitText("#confirm", "fell due in the pause: 40", "No grace: they time out at once");
        page.type("#confirm [name=length]", "20");
        page.click("#confirm-go");
        page.awaitText("#toast", "resumed");
        page.awaitText("#pending .row", "held", "19m");
        assertThat(api.get("/v1/status").json().get("pending").asInt()).isEqualTo(40);
    }

    @Test
    void theCountInTheQuestionFollowsOrSaysThatItCannot() {
        api.post("/v1/timeouts/pause", null).expect(200);
        api.place("first-due", "1ms");
        page.click("#resume");
        page.awaitText("#confirm", "fell due in the pause: 1.");
        page.click("#confirm [value=other]");

        api.placeMany("later-due", 40, Map.of("timeout", "1ms"));
        page.awaitText("#confirm", "fell due in the pause: 41.");
        assertThat(page.find("#confirm [value=other]").isSelected()).isTrue();

        page.run("window.fetch = () => new Promise(() => {})");
        assertThat(page.awaitText("#confirm", "does not answer")).doesNotContain("41");
        resume();
        api.awaitStatus("later-due39", "CANCELLED");
    }

    @Test
    void anOverdueOrderIsExtendedFromNow() {
        api.post("/v1/timeouts/pause", null).expect(200);
        Instant start = Instant.now();
        api.post(
                        "/v1/orders",
                        Map.of(
                                "id",
                                "overdue",
                                "expiresAt",
                                start.minusSeconds(20 * 60).toString()))
                .expect(201);
        page.go("#order?id=overdue");
        page.click("#view .extend");
        page.type("#confirm [name=length]", "10");
        page.click("#confirm-go");
        page.awaitText("#toast", "Now due at");

        JsonNode order = api.post("/v1/orders/overdue/cancel", null).expect(200);
        assertThat(Instant.parse(order.get("expiresAt").asString()))
                .isBetween(start.plusSeconds(590), Instant.now().plusSeconds(600));
    }

    @Test
    void aResumeWhoseAnswerWasLostIsNotDenied() {
        api.post("/v1/timeouts/pause", Map.of("grace", "5m")).expect(200);
        page.click("#resume");
        page.awaitText("#confirm", "fell due in the pause");
        page.confirmUnanswered();
        page.click("#confirm-go");
        assertThat(page.awaitText("#toast", "grace")).contains("are resumed").doesNotContain("not applied");
    }

    @Test
    void changingAPauseSaysWhichGraceItHas() {
        api.post("/v1/timeouts/pause", Map.of("grace", "0s")).expect(200);
        page.awaitText("#pause", "Change the pause");
        page.click("#pause");
        assertThat(page.awaitText("#confirm", "no grace")).doesNotContain("as long again");

        api.post("/v1/timeouts/pause", Map.of("grace", "7m")).expect(200);
        page.awaitText("#confirm", "buyers get 7m");
    }

    @Test
    void aReplayIsNotHealthyUntilItHasArrived() {
        api.place("hangs", "1ms");
        SERVICE.makeDead("hangs", 1, "HTTP 500");
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        SERVICE.shop.answer(call -> answer.join());
        try {
            page.awaitText("#health", "Degraded");
            page.click("#replay-all");
            assertThat(eventually().until(() -> page.find("#health").getText(), text -> !text.equals("Degraded")))
                    .isEqualTo("Retrying");
            page.awaitText("#reasons", "have not arrived yet");
        } finally {
            answer.complete(Answer.OK);
        }
        page.awaitText("#health", "Healthy");
    }

    @Test
    void aDiscardWhoseAnswerWasLostIsNotDenied() {
        api.place("given-up", "1ms");
        SERVICE.makeDead("given-up", 1, "HTTP 500");
        page.click("#dead .discard");
        page.confirmUnanswered();
        page.click("#confirm-go");
        assertThat(page.awaitText("#confirm-error", "no longer dead"))
                .contains("unanswered")
                .doesNotContain("Not done");
    }

    @Test
    void aPauseHasAnyLengthShowsTheTimeLeftAndIsShortenedOnlyOnPurpose() {
        pauseFor("30");
        page.awaitText("#reasons", "29m");
        pauseFor("50");
        page.awaitText("#reasons", "49m");

        page.click("#pause");
        JsonNode fromAnotherTab =
                api.post("/v1/timeouts/pause", Map.of("duration", "3h")).expect(200);
        page.click("#confirm-go");
        page.awaitText("#confirm", "Shorten the pause?", "left");
        assertThat(api.get("/v1/status").json().get("pausedUntil")).isEqualTo(fromAnotherTab.get("pausedUntil"));
        page.click("#confirm-go");
        page.awaitText("#reasons", "14m");
    }

    @Test
    void resumingOffersNoGraceWhereThePauseHasNoneAndSaysIfThePauseHasEnded() {
        api.post("/v1/timeouts/pause", Map.of("grace", "0s")).expect(200);
        page.click("#resume");
        page.awaitText("#confirm", "No grace");
        assertThat(page.find("#confirm [value=other]").isSelected()).isTrue();

        resume();
        page.click("#confirm-go");
        page.awaitText("#toast", "had already ended");
    }

    @Test
    void aRefusedCallIsNoOutage() {
        api.post("/v1/timeouts/pause", null).expect(200);
        page.awaitText("#reasons", "paused");
        page.refuse("v1/activity");
        page.awaitText("#outage", "too_busy");
        assertThat(page.find("#health").getText()).isNotEqualTo("Unavailable");
        page.awaitText("#reasons", "paused");
    }

    @Test
    void aPauseThatFailsSaysSo() {
        pauseFor("99999999");
        page.awaitText("#confirm-error", "Not done", "“For this long, from now”");
        assertThat(page.find("#toast").getText()).isEmpty();
    }

    @Test
    void aStoppedReceiverShowsItsErrorAndIsRetriedOnRequest() {
        SERVICE.shop.stop();
        api.place("waits", "1ms");
        page.awaitText("#webhooks", "connection refused", "1 waiting");
        page.awaitText("#health", "Retrying");
        page.inChinese(() -> page.awaitText("#reasons", "连接被拒绝"));

        page.search("waits", "Retrying shop", "Next: ");

        SERVICE.shop.restart();
        page.click("#reasons .retry");
        page.awaitText("#health", "Healthy");
        page.search("waits", "Delivered to shop");
    }

    @Test
    void deadDeliveriesAreListedDiscardedAndReplayed() {
        String error = "java.lang.IllegalStateException: " + "a long story ".repeat(40) + "and its end";
        api.placeMany("untold", 27, Map.of("timeout", "1ms"));
        SERVICE.makeDead("untold", 27, error);

        page.click(".dead-card header a");
        page.awaitText("#view", "Dead, in all: 27", "untold", "Order cancelled", error);
        page.awaitCount("#view .row", 25);
        page.click("#view .next");
        page.awaitCount("#view .row", 2);
        String discarded = page.awaitText("#view .row a", "untold");
        page.click("#view .discard");
        page.click("#confirm-go");
        page.awaitCount("#view .row", 1);
        page.click("#view .replay");
        page.awaitText("#view", "Dead, in all: 25");

        page.doubleClick("#view .replay-all");
        page.awaitText("#health", "Healthy");
        page.awaitText("#toast", "Sending again: 25");
        page.search(discarded, "shop was never told");
    }

    @Test
    void theHandlersOfAnApplicationOnTheDatabaseAppearAsWebhooksDo() {
        String handler = "store:order.paid";
        try (SqlStores application = TestDatabase.open(SERVICE.database.settings(SERVICE.schema))) {
            application.receivers().subscribe(List.of(TestReceivers.handlers(handler, EventType.ORDER_PAID, 1)));
        }
        api.place("handled", "1h");
        api.post("/v1/orders/handled/pay", Map.of("paymentId", "p1")).expect(200);

        page.awaitText("#webhooks", handler, "Handler", "1 waiting");
        page.search("handled", "Delivered to shop", "On its way to " + handler);
        eventually()
                .until(() -> api.call("DELETE", "/v1/webhooks/" + handler, null).status() == 204);
    }

    private void pauseFor(String minutes) {
        page.click("#pause");
        page.type("#confirm [name=length]", minutes);
        page.click("#confirm-go");
    }
}
