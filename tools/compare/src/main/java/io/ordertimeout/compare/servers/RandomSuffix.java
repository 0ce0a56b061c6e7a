package io.ordertimeout.compare.servers;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Sets one trial's tables and keys apart from all others, those of a comparison running beside it included. */
final class RandomSuffix {
    private RandomSuffix() {}

    static String random() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
    }
}
