package io.ordertimeout.benchmarks.shop.extensions;

/** A further bean of a shop with the starter. It answers the paths that the shop itself does not know. */
public interface ShopExtension {
    String answer(String path, String body);
}
