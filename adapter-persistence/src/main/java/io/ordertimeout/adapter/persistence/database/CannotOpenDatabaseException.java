package io.ordertimeout.adapter.persistence.database;

/** The database cannot be used. The message is for an operator. It holds no password, and keeps no cause, since drivers quote URLs. */
public final class CannotOpenDatabaseException extends RuntimeException {

    /** The reason ends with its cure. */
    public CannotOpenDatabaseException(String place, String reason) {
        super("Cannot use the database at " + place + ": " + reason);
    }
}
