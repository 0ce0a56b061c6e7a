package io.ordertimeout.compare.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ordertimeout.compare.measure.Contender;
import io.ordertimeout.compare.variant.Variant;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import tools.jackson.databind.json.JsonMapper;

/** The child JVM: runs one variant as its standard input says, and ends when that closes. */
public final class ChildMain {
    private final PrintWriter replies;
    private @Nullable Contender contender;

    private ChildMain(PrintWriter replies) {
        this.replies = replies;
    }

    public static void main(String[] args) {
        ChildMain child = new ChildMain(new PrintWriter(System.out, true, UTF_8));
        System.setOut(System.err);
        QuietLogging.apply();
        // This thread only reads, so it sees the parent's end even while a request hangs, and even after kill -9.
        Executor worker = Executors.newSingleThreadExecutor();
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .forEach(line -> worker.execute(() -> child.answer(line)));
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private void answer(String line) {
        try {
            send(carryOut(JsonMapper.shared().readValue(line, Request.class)));
        } catch (RuntimeException | Error e) {
            send(new Reply.Failed(NestedExceptionUtils.getMostSpecificCause(e).toString()));
        }
    }

    private Reply carryOut(Request request) {
        if (request instanceof Request.Start start) {
            return start(start);
        }
        Contender running = requireNonNull(contender);
        if (request instanceof Request.Pay pay) {
            return new Reply.Paid(running.pay(pay.id()));
        }
        if (request instanceof Request.StillOpen audit) {
            return new Reply.Open(running.stillOpen(audit.ids()));
        }
        if (request instanceof Request.Place place) {
            running.place(place.orders());
        } else {
            running.stop();
        }
        return new Reply.Done();
    }

    private Reply start(Request.Start start) {
        Clock machine = Clock.systemUTC();
        Contender starting = Variant.named(start.variant())
                .contender(start.database(), start.database().connectionsWithoutTimeouts(), start.redis(), machine);
        contender = starting;
        starting.start((id, firedBy, at) -> send(new Reply.Cancelled(id, firedBy, at)));
        return new Reply.Started(
                Duration.between(machine.instant(), starting.clock().instant()));
    }

    private void send(Reply reply) {
        replies.println(JsonMapper.shared().writeValueAsString(reply));
    }
}
