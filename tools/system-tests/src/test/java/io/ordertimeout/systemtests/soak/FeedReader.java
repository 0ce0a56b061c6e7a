package io.ordertimeout.systemtests.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Follows the feed from its oldest event, asking any instance for each page. */
final class FeedReader {
    private final LoadBalancer balancer;
    private final Consumer<SeenEvent> observer;
    private final List<SeenEvent> events = new ArrayList<>();
    private String cursor = "";

    FeedReader(LoadBalancer balancer, Consumer<SeenEvent> observer) {
        this.balancer = balancer;
        this.observer = observer;
    }

    /** Reads to the present end, and returns all that it has read so far. */
    List<SeenEvent> catchUp() {
        int before;
        do {
            before = events.size();
            readPage();
        } while (events.size() > before);
        return List.copyOf(events);
    }

    void readPage() {
        JsonNode page = balancer.get("/v1/events?limit=1000&after=" + cursor);
        for (JsonNode item : page.get("items")) {
            SeenEvent event = SeenEvent.of(item);
            events.add(event);
            observer.accept(event);
        }
        cursor = page.get("next").asString();
    }
}
