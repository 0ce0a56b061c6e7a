package io.ordertimeout.application.loop;

import java.util.concurrent.ThreadFactory;

/** Makes threads that do not keep the JVM running, named so that they stand out in a shop's logs and thread dumps. */
public record DaemonThreads(String name) implements ThreadFactory {

    @Override
    public Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "order-timeout-" + name);
        thread.setDaemon(true);
        return thread;
    }
}
