package io.ordertimeout.application.paymentcheck;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.order.PaymentCheckStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says for how long a payment check is required on the database. Merely lacking one may be an accident, or the middle of a
 * rollout, so a check outlives its instances.
 *
 * <table>
 * <caption>When a check stops being required</caption>
 * <tr><th>Its owner<th>It ends
 * <tr><td>An application's name, for a bean<td>When a worker of that name has run for a minute with no instance having it; at once if that worker switches it off
 * <tr><td>{@link #JAR}, for a URL<td>When an instance starts that switches it off
 * <tr><td>{@link #UNKNOWN}, for one from an earlier release<td>Likewise, or when an instance with a check takes it over
 * </table>
 */
public final class PaymentCheckRequirement implements Loop.Pass, HealthCheck {
    public static final String JAR = "jar";
    public static final String UNKNOWN = "unknown";

    private static final Logger LOG = LoggerFactory.getLogger(PaymentCheckRequirement.class);
    private static final String APPLICATION = "application ";
    private static final Duration LAPSE_AFTER = Duration.ofMinutes(1);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(5);

    /** After a longer gap between two looks, as in an outage, the others may not have been able to show that they run. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(30);

    /** What this instance's settings and beans say about the check. */
    public enum Setting {
        BEAN,
        URL,
        NONE,
        SWITCHED_OFF
    }

    private final PaymentCheckStore checks;
    private final Setting setting;
    private final String application;
    private final Clock clock;
    private Instant lastLook = Instant.MIN;
    private @Nullable Instant missingSince;

    /** An application without workers may have the bean too, and never asks it. */
    private volatile boolean runsCheck;

    public PaymentCheckRequirement(PaymentCheckStore checks, Setting setting, String applicationName, Clock clock) {
        this.checks = checks;
        this.setting = setting;
        this.application = APPLICATION + applicationName;
        this.clock = clock;
    }

    /** The owner of this instance's own check, if it has one. */
    public Optional<String> ownCheck() {
        return switch (setting) {
            case BEAN -> Optional.of(application);
            case URL -> Optional.of(JAR);
            case NONE, SWITCHED_OFF -> Optional.empty();
        };
    }

    /** For a worker's start, before it cancels anything. */
    public void register() {
        ownCheck().ifPresent(checks::require);
        runsCheck = ownCheck().isPresent();
        if (setting == Setting.SWITCHED_OFF && !Collections.disjoint(checks.owners(), Set.of(JAR, UNKNOWN))) {
            LOG.warn("The stored payment check is switched off. Orders time out without that check from now on");
        }
        if (setting != Setting.NONE) {
            checks.release(UNKNOWN);
        }
        if (setting == Setting.SWITCHED_OFF) {
            checks.release(JAR);
        }
        if (ownCheck().isPresent() && checks.owners().size() > 1) {
            LOG.warn(
                    "This database has payment checks of several owners: {}. Any of them may be asked about any order, so each must know the payments of all",
                    new TreeSet<>(checks.owners()));
        }
        missingSince = null;
        run();
    }

    @Override
    public Duration run() {
        if (setting == Setting.BEAN) {
            // It may have lapsed while this instance was frozen or cut off.
            checks.require(application);
        } else {
            lapseIfMissing();
        }
        return LOOK_EVERY;
    }

    @Override
    public List<HealthIssue> issues() {
        Set<String> owners = runsCheck ? Set.of() : checks.owners();
        if (owners.isEmpty() || !checks.runningOwners().isEmpty()) {
            return List.of();
        }
        String names = String.join(", ", new TreeSet<>(owners));
        return List.of(new HealthIssue(
                        "payment_check_missing",
                        "A payment check is required (its owner: " + names
                                + "), and no running instance has one, so no order times out.")
                .with("owners", names));
    }

    private void lapseIfMissing() {
        boolean missing =
                checks.owners().contains(application) && !checks.runningOwners().contains(application);
        Instant now = clock.instant();
        Instant since = missingSince == null || now.isAfter(lastLook.plus(LONGEST_GAP)) ? now : missingSince;
        lastLook = now;
        missingSince = missing ? since : null;
        if (missing && (setting == Setting.SWITCHED_OFF || !now.isBefore(since.plus(LAPSE_AFTER)))) {
            checks.release(application);
            LOG.warn(
                    "The payment check of the {} has lapsed, since its workers run without it. Orders time out without that check from now on",
                    application);
        }
    }
}
