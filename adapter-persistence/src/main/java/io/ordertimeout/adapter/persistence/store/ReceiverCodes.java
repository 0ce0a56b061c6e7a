package io.ordertimeout.adapter.persistence.store;

import java.util.concurrent.ThreadLocalRandom;

/** Makes the codes by which a batch names its receivers. They are short, since each payment stores some. */
public final class ReceiverCodes {
    private static final long EIGHT_CHARACTERS = 1L << 41;

    private ReceiverCodes() {}

    public static String next() {
        return Long.toString(ThreadLocalRandom.current().nextLong(EIGHT_CHARACTERS), Character.MAX_RADIX);
    }
}
