package io.ordertimeout.adapter.persistence.store;

/** An event whose rows make no sense, as after a change by hand. */
record UnreadableEvent(long key, String id, String error) {}
