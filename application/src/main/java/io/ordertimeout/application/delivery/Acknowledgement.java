package io.ordertimeout.application.delivery;

/** A receiver's answer says nothing but this. */
public enum Acknowledgement {
    RECEIVED
}
