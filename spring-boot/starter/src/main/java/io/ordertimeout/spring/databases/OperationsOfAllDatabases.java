package io.ordertimeout.spring.databases;

import io.ordertimeout.domain.value.Page;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.calls.EngineOperations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A delivery's id starts with its database's name and a slash. */
record OperationsOfAllDatabases(DeclaredDatabases databases) implements OrderTimeoutOperations {

    /** From memory, for a database that does not answer. */
    @Override
    public List<Issue> issues() {
        List<Issue> all = new ArrayList<>();
        onAll(OrderTimeoutOperations::issues)
                .byDatabase()
                .forEach((database, read) -> read.exceptionally(
                                failed -> databases.issues().getOrDefault(database, List.of()).stream()
                                        .map(EngineOperations::toIssue)
                                        .toList())
                        .join()
                        .forEach(issue -> all.add(named(database, issue))));
        return all;
    }

    /** Leaves out a database that does not answer, which {@link #issues} names. */
    @Override
    public List<FailedDelivery> failed(int limit) {
        Page.requireSize(limit);
        return onAll(operations -> operations.failed(limit)).byDatabase().entrySet().stream()
                .flatMap(own -> own.getValue().exceptionally(failed -> List.of()).join().stream()
                        .map(delivery -> named(own.getKey(), delivery)))
                .limit(limit)
                .toList();
    }

    @Override
    public boolean replay(String id) {
        return ownerOf(id).replay(localPart(id));
    }

    @Override
    public long replayDead() {
        return onAll(OrderTimeoutOperations::replayDead).awaitAll().stream().reduce(0L, Long::sum);
    }

    @Override
    public long replaySince(String receiver, Instant since) {
        return sumWhereKnown(operations -> operations.replaySince(receiver, since));
    }

    @Override
    public void discard(String id) {
        ownerOf(id).discard(localPart(id));
    }

    @Override
    public void forget(String receiver) {
        sumWhereKnown(operations -> {
            operations.forget(receiver);
            return 0L;
        });
    }

    /** A database that was added after a receiver had gone does not know it, which is an error only if none does. */
    private long sumWhereKnown(Function<OrderTimeoutOperations, Long> operation) {
        Broadcast<Optional<Long>> counts = onAll(operations -> {
            try {
                return Optional.of(operation.apply(operations));
            } catch (NoSuchElementException unknown) {
                return Optional.empty();
            }
        });
        return counts.awaitAll().stream()
                .flatMap(Optional::stream)
                .reduce(Long::sum)
                .orElseThrow(() -> new NoSuchElementException(EngineOperations.NO_RECEIVER));
    }

    private <R> Broadcast<R> onAll(Function<OrderTimeoutOperations, R> operation) {
        return Broadcast.begin(databases, engine -> operation.apply(engine.operations()));
    }

    private OrderTimeoutOperations ownerOf(String id) {
        try {
            return databases
                    .named(id.substring(0, Math.max(0, id.indexOf('/'))))
                    .operations();
        } catch (IllegalArgumentException unknown) {
            throw new NoSuchElementException(
                    "No delivery has this id, which starts with a database's name. Take one from failed(limit).",
                    unknown);
        }
    }

    private static String localPart(String id) {
        return id.substring(id.indexOf('/') + 1);
    }

    private static Issue named(String database, Issue issue) {
        Map<String, String> arguments = new TreeMap<>(issue.arguments());
        arguments.put("database", database);
        return new Issue(issue.code(), database + ": " + issue.message(), issue.cure(), arguments);
    }

    private static FailedDelivery named(String database, FailedDelivery delivery) {
        return new FailedDelivery(
                database + "/" + delivery.id(),
                delivery.receiver(),
                delivery.eventId(),
                delivery.dead(),
                delivery.attempts(),
                delivery.lastError(),
                delivery.nextAttemptAt(),
                delivery.orderEvent(),
                delivery.timerEvent());
    }
}
