package io.ordertimeout.adapter.persistence.standalone;

/** A copy was refused, or failed. The message is for an operator, and holds no password. */
public final class CannotCopyException extends RuntimeException {

    CannotCopyException(String message) {
        super(message);
    }
}
