package io.ordertimeout.benchmarks.environment;

import java.util.ArrayList;
import java.util.List;

/** What could not be measured. The run goes on, since the rest is still worth having. */
public final class Failures {
    private final List<String> names = new ArrayList<>();

    @SuppressWarnings("CatchAndPrintStackTrace")
    public void attempt(String name, Runnable measuring) {
        try {
            measuring.run();
        } catch (RuntimeException | AssertionError e) {
            names.add(name);
            System.out.println("### " + name + " failed\n");
            e.printStackTrace();
        }
    }

    public List<String> names() {
        return List.copyOf(names);
    }
}
