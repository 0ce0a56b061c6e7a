package io.ordertimeout.systemtests.testing.shop;

/** Each order reserves one of each. A handler of its own gives each back. */
public enum Item {
    TEA("shop:order.cancelled"),
    COUPON("shop:order.cancelled@coupons");

    private final String receiver;

    Item(String receiver) {
        this.receiver = receiver;
    }

    /** The name under which its handler's deliveries are kept. */
    public String receiver() {
        return receiver;
    }
}
