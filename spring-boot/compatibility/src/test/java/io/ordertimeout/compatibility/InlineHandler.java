package io.ordertimeout.compatibility;

import io.ordertimeout.spring.OnOrderPaid;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Does what a test has given it for an order, inside the call that pays it. */
class InlineHandler {
    private final Map<String, Runnable> work = new ConcurrentHashMap<>();

    /** Returns a list that gains the thread of each run, also of one that rolls back. */
    List<Thread> whenPaid(String id, Runnable action) {
        List<Thread> runs = new CopyOnWriteArrayList<>();
        work.put(id, () -> {
            runs.add(Thread.currentThread());
            action.run();
        });
        return runs;
    }

    @OnOrderPaid(group = "inline", inline = true)
    public void paid(String id) {
        work.getOrDefault(id, () -> {}).run();
    }
}
