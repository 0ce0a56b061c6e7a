package io.ordertimeout.application.delivery;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the delivery of the event at a feed position to one receiver. */
public record DeliveryId(long position, String receiver) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,18})-(\\P{Cc}{1,200})");

    public static Optional<DeliveryId> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new DeliveryId(Long.parseLong(parts.group(1)), parts.group(2)))
                : Optional.empty();
    }

    public String text() {
        return position + "-" + receiver;
    }
}
