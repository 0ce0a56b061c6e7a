package io.ordertimeout.adapter.persistence.store;

import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Makes the codes by which a batch names its receivers. They are short, since each payment stores some. */
public final class ReceiverCodes {
    private static final long EIGHT_CHARACTERS = 1L << 41;

    private ReceiverCodes() {}

    public static String next() {
        return Long.toString(ThreadLocalRandom.current().nextLong(EIGHT_CHARACTERS), Character.MAX_RADIX);
    }

    /** For a group that has handled an event inline. It comes from the name, since the group need not be registered. */
    static String ofInline(String receiver) {
        long hash = UUID.nameUUIDFromBytes(receiver.getBytes(StandardCharsets.UTF_8))
                .getLeastSignificantBits();
        return Long.toString(Math.floorMod(hash, EIGHT_CHARACTERS), Character.MAX_RADIX);
    }
}
