package io.ordertimeout.application.delivery;

/** A receiver's answer says nothing but this. */
public enum Acknowledgement {
    RECEIVED,
    /** A handler was not called, since another instance has claimed one of the events meanwhile. */
    CLAIMED_ELSEWHERE
}
