package io.ordertimeout.application.endpoint;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * What came of a call to one of the shop's endpoints.
 *
 * @param <T> what a valid answer says
 */
public sealed interface CallResult<T> {

    record Answered<T>(T answer) implements CallResult<T> {}

    /**
     * An error, an answer that is not valid, or no answer.
     *
     * @param error one short line for an operator, with no secret, URL or text from the answer
     * @param retryAfter how long the shop asked us to wait, else zero
     * @param cause what the shop's code in this JVM threw, or a {@link TimeoutException} if it was given up
     * @param isDeadlock whether the database chose its transaction to end a deadlock
     */
    record Failed<T>(
            String error, Duration retryAfter, @Nullable Throwable cause, boolean isDeadlock) implements CallResult<T> {
        public Failed(String error, Duration retryAfter) {
            this(error, retryAfter, null, false);
        }

        public boolean isTimeout() {
            return cause instanceof TimeoutException;
        }
    }
}
