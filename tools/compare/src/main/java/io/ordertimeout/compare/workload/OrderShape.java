package io.ordertimeout.compare.workload;

/**
 * What the orders look like.
 *
 * @param randomIds UUIDs, which scatter over an index, in place of rising numbers
 * @param metadataBytes the rough size of each order's metadata, or 0 for none
 * @param mixedTimeouts whether timeouts vary so widely that orders fall due in another order than they were placed
 */
public record OrderShape(boolean randomIds, int metadataBytes, boolean mixedTimeouts) {
    public static final OrderShape PLAIN = new OrderShape(false, 0, false);
}
