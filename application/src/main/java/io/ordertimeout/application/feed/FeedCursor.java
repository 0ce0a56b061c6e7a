package io.ordertimeout.application.feed;

import io.ordertimeout.domain.value.InvalidValueException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A reader's place in the feed.
 *
 * @param position the last event that the reader has passed
 * @param deletedThrough the highest position that retention had deleted when the cursor was made. It is ahead of the
 *     position only while a new reader passes old events that were kept because a receiver has not received them.
 * @param eventTime when the event at the position happened, in epoch milliseconds, or null if that is not known. After
 *     a restore from backup, positions are given out again, and this tells the new event from the one that was lost.
 */
public record FeedCursor(
        long position, long deletedThrough, @Nullable Long eventTime) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?(?:_([0-9a-z]{1,12}))?");

    public static FeedCursor parse(String field, String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new InvalidValueException(field, "must be the next value of an earlier reply, or be left out");
        }
        return new FeedCursor(
                Long.parseLong(parts.group(1)),
                parts.group(2) == null ? 0 : Long.parseLong(parts.group(2)),
                parts.group(3) == null ? null : Long.valueOf(parts.group(3), Character.MAX_RADIX));
    }

    public String text() {
        return position
                + (deletedThrough > position ? "-" + deletedThrough : "")
                + (eventTime == null ? "" : "_" + Long.toString(eventTime, Character.MAX_RADIX));
    }

    /** Whether retention has deleted events that this reader still expects. */
    public boolean isOvertakenBy(long nowDeletedThrough) {
        return nowDeletedThrough > Math.max(position, deletedThrough);
    }
}
