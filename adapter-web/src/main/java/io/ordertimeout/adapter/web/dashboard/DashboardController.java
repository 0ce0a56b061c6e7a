package io.ordertimeout.adapter.web.dashboard;

import io.ordertimeout.adapter.web.api.security.WriteAccess;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.feed.ReadFeed;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Currency;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The calls that only the dashboard makes: what to offer, what to chart, and how to show money. */
@RestController
@Tag(name = "Operating")
class DashboardController {
    @Schema(name = "Dashboard")
    record DashboardJson(
            @Schema(description = "False for a read-only key.")
            boolean mayWrite,

            @Schema(description = "Whether the page offers made-up orders.")
            boolean tryIt,

            @Schema(description = "True where it does not only because a receiver or a feed reader would hear of them.")
            boolean tryItWithheld) {}

    @Schema(name = "Currencies")
    record CurrenciesJson(
            @Schema(description = "The digits of each currency's minor unit.")
            Map<String, Integer> digits) {}

    private final ActivityRecorder activity;
    private final WriteAccess access;
    private final DashboardSettings settings;
    private final ReadDeliveries deliveries;
    private final ReadFeed feed;

    DashboardController(
            ActivityRecorder activity,
            WriteAccess access,
            DashboardSettings settings,
            ReadDeliveries deliveries,
            ReadFeed feed) {
        this.activity = activity;
        this.access = access;
        this.settings = settings;
        this.deliveries = deliveries;
        this.feed = feed;
    }

    @GetMapping("/v1/activity")
    @Operation(
            summary = "Read this instance's last three minutes",
            description =
                    "What the dashboard charts. It is kept in memory, so each instance has its own, and a restart empties it.")
    ActivityJson getActivity() {
        return activity.recent();
    }

    @GetMapping("/v1/dashboard")
    @Operation(summary = "Read what the dashboard offers this caller")
    DashboardJson getDashboard(HttpServletRequest request) {
        boolean withheld = settings.tryIt() == null && (deliveries.hasReceivers() || feed.hasReaders());
        return new DashboardJson(
                access.mayWrite(request), Objects.requireNonNullElse(settings.tryIt(), !withheld), withheld);
    }

    @GetMapping("/v1/currencies")
    @Operation(
            summary = "Read the currencies of ISO 4217",
            description = "A browser's own digits differ for some, such as IDR and IQD.")
    CurrenciesJson getCurrencies() {
        // Gold and its like have no minor unit, which the JDK gives as -1.
        return new CurrenciesJson(new TreeMap<>(Currency.getAvailableCurrencies().stream()
                .collect(Collectors.toMap(
                        Currency::getCurrencyCode, currency -> Math.max(0, currency.getDefaultFractionDigits())))));
    }
}
