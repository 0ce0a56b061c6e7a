package io.ordertimeout.systemtests.soak;

import io.ordertimeout.tcpproxy.TcpProxy;

/** A proxy that several faults may break at once. It heals when the last of them ends. */
final class FaultProxy implements AutoCloseable {
    private final TcpProxy proxy;
    private int faults;

    FaultProxy(int serverPort) {
        proxy = TcpProxy.to(serverPort);
    }

    int port() {
        return proxy.port();
    }

    synchronized void cut() {
        faults++;
        proxy.cut();
    }

    synchronized void silence() {
        faults++;
        proxy.blackHole();
    }

    /** Open connections stay with the old server. */
    void redirect(int serverPort) {
        proxy.redirect(serverPort);
    }

    synchronized void restore() {
        if (--faults == 0) {
            proxy.heal();
        }
    }

    @Override
    public void close() {
        proxy.close();
    }
}
