package io.ordertimeout.adapter.persistence.instance;

import org.jspecify.annotations.Nullable;

/**
 * What an instance tells the others about itself, for as long as its workers run.
 *
 * @param paymentCheck the owner of the payment check that it has
 * @param unnamedApplication its main class, where it has handlers and no name. Nothing else tells two such applications apart
 */
public record InstanceRole(
        @Nullable String paymentCheck, @Nullable String unnamedApplication) {
    public static final InstanceRole NONE = new InstanceRole(null, null);
}
