package io.ordertimeout.systemtests.soak;

/** A payment, as the shop reported it or was told to refund it. */
record Payment(String id, Money money) {
    static final Payment NONE = new Payment("", Money.UNSTATED);
}
