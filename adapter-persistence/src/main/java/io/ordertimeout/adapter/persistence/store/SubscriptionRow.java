package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** The filter in a row of the table {@code subscriptions}. */
record SubscriptionRow(String eventTypes, String timerKinds) {

    static SubscriptionRow of(EventFilter filter) {
        return new SubscriptionRow(
                filter.types().stream().map(EventType::label).collect(Collectors.joining(",")),
                String.join(",", filter.kinds()));
    }

    /** Passes over a type that only a later release knows, since one may be rolling out beside this. */
    EventFilter toFilter() {
        Set<String> labels = StringUtils.commaDelimitedListToSet(eventTypes);
        return new EventFilter(
                Stream.of(EventType.values())
                        .filter(type -> labels.contains(type.label()))
                        .collect(Collectors.toSet()),
                StringUtils.commaDelimitedListToSet(timerKinds));
    }
}
