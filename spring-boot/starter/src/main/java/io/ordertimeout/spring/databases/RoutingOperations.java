package io.ordertimeout.spring.databases;

import static java.util.Objects.requireNonNull;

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
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

/** The operations over all databases. A delivery's id starts with its database's name and a slash. */
record RoutingOperations(EnginePerDatabase engines) implements OrderTimeoutOperations {

    @Override
    public List<Issue> issues() {
        List<Issue> all = new ArrayList<>();
        Broadcast.begin(engines, engine -> engine.operations().issues())
                .byDatabase()
                .forEach((database, issues) -> issues.exceptionally(failed -> knownIssuesOf(database))
                        .join()
                        .forEach(issue -> {
                            Map<String, String> arguments = new TreeMap<>(issue.arguments());
                            arguments.put("database", database);
                            all.add(new Issue(
                                    issue.code(), database + ": " + issue.message(), issue.cure(), arguments));
                        }));
        return all;
    }

    /** Leaves out a database that does not answer, which {@link #issues} names. */
    @Override
    public List<FailedDelivery> failed(int limit) {
        Page.requireSize(limit);
        return Broadcast.begin(engines, engine -> engine.operations().failed(limit)).byDatabase().entrySet().stream()
                .flatMap(own -> own.getValue().exceptionally(failed -> List.of()).join().stream()
                        .map(delivery -> new FailedDelivery(
                                own.getKey() + "/" + delivery.id(),
                                delivery.receiver(),
                                delivery.eventId(),
                                delivery.dead(),
                                delivery.attempts(),
                                delivery.lastError(),
                                delivery.nextAttemptAt(),
                                delivery.orderEvent(),
                                delivery.timerEvent())))
                .limit(limit)
                .toList();
    }

    @Override
    public boolean replay(String id) {
        return ownerOf(id).replay(localPart(id));
    }

    @Override
    public long replayDead() {
        return sum(Broadcast.begin(engines, engine -> engine.operations().replayDead())
                .awaitAll());
    }

    @Override
    public long replaySince(String receiver, Instant since) {
        requireNonNull(since, "since");
        return sum(whereKnown(operations -> operations.replaySince(receiver, since)));
    }

    @Override
    public void discard(String id) {
        ownerOf(id).discard(localPart(id));
    }

    @Override
    public void forget(String receiver) {
        whereKnown(operations -> {
            operations.forget(receiver);
            return 0L;
        });
    }

    /** A database that was added after a receiver had gone does not know it, which is an error only if none does. */
    private List<Long> whereKnown(Function<OrderTimeoutOperations, Long> operation) {
        List<RuntimeException> refusals = new CopyOnWriteArrayList<>();
        List<Long> results = Broadcast.begin(engines, engine -> {
                    try {
                        return Optional.of(operation.apply(engine.operations()));
                    } catch (NoSuchElementException | IllegalStateException | IllegalArgumentException refusal) {
                        refusals.add(refusal);
                        return Optional.<Long>empty();
                    }
                })
                .awaitAll()
                .stream()
                .flatMap(Optional::stream)
                .toList();
        for (RuntimeException refusal : refusals) {
            if (results.isEmpty() || !(refusal instanceof NoSuchElementException)) {
                throw refusal;
            }
        }
        return results;
    }

    /** From memory, for a database that does not answer. */
    private List<Issue> knownIssuesOf(String database) {
        return Stream.concat(
                        Stream.ofNullable(engines.notOpened().get(database)),
                        engines.find(database).stream().flatMap(engine -> engine.health().issues().stream()))
                .map(EngineOperations::toIssue)
                .toList();
    }

    private OrderTimeoutOperations ownerOf(String id) {
        try {
            return engines.named(id.substring(0, Math.max(0, id.indexOf('/')))).operations();
        } catch (IllegalArgumentException unknown) {
            throw new NoSuchElementException(
                    "No delivery has this id, which starts with a database's name. Take one from failed(limit).",
                    unknown);
        }
    }

    private static String localPart(String id) {
        return id.substring(id.indexOf('/') + 1);
    }

    private static long sum(List<Long> counts) {
        return counts.stream().mapToLong(Long::longValue).sum();
    }
}
