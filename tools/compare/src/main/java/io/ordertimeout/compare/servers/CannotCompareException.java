package io.ordertimeout.compare.servers;

/** The comparison cannot go on. The message is for the user, and holds no password. */
public final class CannotCompareException extends RuntimeException {
    public CannotCompareException(String message) {
        super(message);
    }
}
