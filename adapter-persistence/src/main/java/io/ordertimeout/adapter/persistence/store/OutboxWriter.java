package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the outbox rows of new events. Those for this instance's own receivers are handed over, and leased from their insert unless it is behind. */
final class OutboxWriter {
    private record Own(Map<String, Receiver> receivers, Predicate<String> hasRoom, Consumer<List<Claim>> listener) {}

    private record Inline(Collection<Receiver> receivers, BiConsumer<Receiver, Event> listener) {}

    /** Those that want the events of one batch: through the outbox, or in the call that writes it. */
    record Audience(List<Subscriptions.InForce> queued, List<Receiver> inline) {
        /** For the batch's row. */
        String codes() {
            return Stream.concat(
                            queued.stream().map(Subscriptions.InForce::code),
                            inline.stream().map(each -> ReceiverCodes.ofInline(each.name())))
                    .collect(Collectors.joining(","));
        }
    }

    @SuppressWarnings("ThreadLocalUsage") // Two engines in one JVM must not see each other's calls.
    private final ThreadLocal<@Nullable Inline> inline = new ThreadLocal<>();

    private final Tables tables;
    private volatile Own own = new Own(Map.of(), name -> false, claims -> {});

    OutboxWriter(Tables tables) {
        this.tables = tables;
    }

    void handOver(Collection<Receiver> receivers, Predicate<String> hasRoom, Consumer<List<Claim>> listener) {
        own = new Own(
                receivers.stream().collect(Collectors.toMap(Receiver::name, receiver -> receiver)), hasRoom, listener);
    }

    <R> R inline(Collection<Receiver> receivers, BiConsumer<Receiver, Event> listener, Supplier<R> call) {
        inline.set(new Inline(receivers, listener));
        try {
            return call.get();
        } finally {
            inline.remove();
        }
    }

    Audience audienceOf(EventType type, @Nullable String timerKind, List<Subscriptions.InForce> all) {
        Inline call = inline.get();
        List<Receiver> inCall = call == null
                ? List.of()
                : call.receivers().stream()
                        .filter(each -> each.filter().wants(type, timerKind))
                        .toList();
        return new Audience(
                all.stream()
                        .filter(each -> each.filter().wants(type, timerKind)
                                && inCall.stream().noneMatch(own -> own.name().equals(each.receiver())))
                        .toList(),
                inCall);
    }

    void write(List<EventHeader> batch, Audience audience) {
        audience.inline()
                .forEach(receiver -> batch.forEach(
                        header -> requireNonNull(inline.get()).listener().accept(receiver, header.toSubjectEvent(0))));
        if (audience.queued().isEmpty()) {
            return;
        }
        Own here = own;
        Instant now = Instant.ofEpochMilli(batch.get(0).createdAt());
        List<Event> events =
                batch.stream().map(header -> header.toSubjectEvent(0)).toList();
        List<OutboxMapper.NewRow> rows = new ArrayList<>();
        List<Claim> claims = new ArrayList<>();
        for (Subscriptions.InForce subscription : audience.queued()) {
            String name = subscription.receiver();
            Receiver receiver = here.receivers().get(name);
            Instant dueAt = receiver != null && here.hasRoom().test(name) ? now.plus(receiver.lease()) : now;
            long key = batch.get(0).key();
            for (List<Event> range : Chunks.of(events, subscription.longestList())) {
                OutboxRow row = OutboxRow.of(name, key, range.size(), dueAt);
                rows.add(new OutboxMapper.NewRow(name, key, range.size(), row.version(), dueAt));
                if (receiver != null) {
                    claims.add(new Claim(row, range));
                }
                key += range.size();
            }
        }
        tables.outbox().insertNew(rows);
        if (!claims.isEmpty()) {
            tables.database().afterOwnCommit(() -> here.listener().accept(claims));
        }
    }
}
