package io.ordertimeout.application.paymentcheck;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.paymentcheck.PaymentCheckRequirement.Setting;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.order.PaymentCheckStore;
import io.ordertimeout.domain.testing.SteppedClock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PaymentCheckRequirementTest {
    private static final String SHOP = "application shop";

    private final SteppedClock clock = new SteppedClock();
    private final Set<String> required = new HashSet<>();
    private final Set<String> running = new HashSet<>();
    private final PaymentCheckStore checks = new PaymentCheckStore() {
        @Override
        public boolean isRequired() {
            return !required.isEmpty();
        }

        @Override
        public Set<String> owners() {
            return required;
        }

        @Override
        public Set<String> runningOwners() {
            return running;
        }

        @Override
        public void require(String owner) {
            required.add(owner);
        }

        @Override
        public void release(String owner) {
            required.remove(owner);
        }
    };

    @Test
    void aCopysCheckLapsesAMinuteAfterThatCopyHasStopped() {
        PaymentCheckRequirement shop = started("shop", Setting.NONE);
        started("shop", Setting.BEAN);
        running.add(SHOP);
        runFor(shop, 600);
        assertThat(shop.issues()).isEmpty();

        running.clear();
        runFor(shop, 60);
        assertThat(shop.issues()).extracting(HealthIssue::code).containsExactly("payment_check_missing");

        runFor(shop, 2);
        assertThat(required).isEmpty();
    }

    @Test
    void neitherAnotherApplicationNorTimeEndsACheck() {
        started("shop", Setting.BEAN);
        started("order-timeout", Setting.URL);

        runFor(started("admin", Setting.NONE), 600);
        runFor(started("order-timeout", Setting.NONE), 600);

        assertThat(required).containsExactlyInAnyOrder(SHOP, PaymentCheckRequirement.JAR);
    }

    @Test
    void anOutageDoesNotCountTowardsTheMinute() {
        started("shop", Setting.BEAN);
        PaymentCheckRequirement without = started("shop", Setting.NONE);

        clock.advance(Duration.ofMinutes(5));
        runFor(without, 10);

        assertThat(required).containsExactly(SHOP);
    }

    @Test
    void anInstanceThatWasCutOffRequiresItsCheckAgain() {
        PaymentCheckRequirement with = started("shop", Setting.BEAN);
        runFor(started("shop", Setting.NONE), 62);
        assertThat(required).isEmpty();

        runFor(with, 2);
        assertThat(required).containsExactly(SHOP);
    }

    @Test
    void switchingOffEndsTheJarsCheckAndItsOwnButNoOtherApplications() {
        started("shop", Setting.BEAN);
        started("outlet", Setting.BEAN);
        started("order-timeout", Setting.URL);

        started("shop", Setting.SWITCHED_OFF);

        assertThat(required).containsExactly("application outlet");
    }

    @Test
    void aCheckFromAnEarlierReleaseStaysUntilAnInstanceTakesItOver() {
        required.add(PaymentCheckRequirement.UNKNOWN);
        runFor(started("shop", Setting.NONE), 600);
        assertThat(required).containsExactly(PaymentCheckRequirement.UNKNOWN);

        started("shop", Setting.BEAN);
        assertThat(required).containsExactly(SHOP);
    }

    private PaymentCheckRequirement started(String name, Setting setting) {
        PaymentCheckRequirement requirement = new PaymentCheckRequirement(checks, setting, name, clock);
        requirement.register();
        return requirement;
    }

    private void runFor(PaymentCheckRequirement requirement, int seconds) {
        Instant end = clock.instant().plusSeconds(seconds);
        while (clock.instant().isBefore(end)) {
            clock.advance(requirement.run());
        }
    }
}
