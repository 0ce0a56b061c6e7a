package io.ordertimeout.benchmarks.shop;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import java.util.List;

/**
 * What the benchmark tells the shop's process, under {@code shop.}.
 *
 * @param serverPort of the jar, the broker or Redis, whichever the variant uses
 */
public record ShopSettings(
        ShopVariant variant, DatabaseProduct database, int serverPort, int webhookPort, String webhookSecret) {
    public List<String> flags() {
        return List.of(
                "--shop.variant=" + variant,
                "--shop.database=" + database,
                "--shop.server-port=" + serverPort,
                "--shop.webhook-port=" + webhookPort,
                "--shop.webhook-secret=" + webhookSecret);
    }
}
