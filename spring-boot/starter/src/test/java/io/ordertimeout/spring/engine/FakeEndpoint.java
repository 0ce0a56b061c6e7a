package io.ordertimeout.spring.engine;

import static io.ordertimeout.spring.testing.TestEngine.eventually;

import io.ordertimeout.application.endpoint.CallResult;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** A webhook or a payment check without HTTP. It records what it is sent, and answers as a test has scripted. */
final class FakeEndpoint<Q, A> {
    private final Queue<Q> calls = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<CallResult<A>> end = new CompletableFuture<>();
    private volatile Function<Q, CallResult<A>> script;

    FakeEndpoint(CallResult<A> answer) {
        answer(answer);
    }

    static <A> CallResult<A> failure() {
        return new CallResult.Failed<>("HTTP 500", Duration.ZERO);
    }

    void answer(CallResult<A> always) {
        answer(call -> always);
    }

    /** The script runs on many threads at once, after the call is recorded. */
    void answer(Function<Q, CallResult<A>> answers) {
        script = answers;
    }

    /** For a script: says nothing until {@link #release}. */
    CallResult<A> hang() {
        return end.join();
    }

    void release() {
        end.complete(failure());
    }

    CallResult<A> call(Q question) {
        calls.add(question);
        return script.apply(question);
    }

    /** All calls so far, in order of arrival, whatever their answer. */
    List<Q> calls() {
        return List.copyOf(calls);
    }

    List<Q> awaitCalls(int atLeast) {
        return eventually().until(this::calls, all -> all.size() >= atLeast);
    }
}
