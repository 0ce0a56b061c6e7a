package io.ordertimeout.tcpproxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A loopback port that leads to a server. Its faults touch only the connections that were made through it. */
public final class TcpProxy implements AutoCloseable {
    private static final int CONNECT_MILLIS = 2_000;

    /** One direction of a connection, as the pieces of data to pass on. */
    @FunctionalInterface
    public interface Pieces {
        /** Throws {@link EOFException} after the last. */
        byte[] next() throws IOException;
    }

    private enum State {
        OPEN,
        CUT,
        BLACK_HOLE
    }

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
    private final ServerSocket listener;
    private final Function<InputStream, Pieces> requests;
    private volatile InetSocketAddress server;
    private volatile State state = State.OPEN;
    private volatile UnaryOperator<byte[]> rewrite = UnaryOperator.identity();
    private volatile Duration delay = Duration.ZERO;

    private TcpProxy(InetSocketAddress server, Function<InputStream, Pieces> requests) throws IOException {
        this.server = server;
        this.requests = requests;
        this.listener = new ServerSocket(0, 200, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }

    public static TcpProxy to(String serverHost, int serverPort) {
        return start(new InetSocketAddress(serverHost, serverPort), TcpProxy::asTheyArrive);
    }

    /** To a server on loopback. */
    public static TcpProxy to(int serverPort) {
        return to(serverPort, TcpProxy::asTheyArrive);
    }

    /** For a caller that knows the protocol: {@code requests} reads each client, and gives what the server gets. */
    public static TcpProxy to(int serverPort, Function<InputStream, Pieces> requests) {
        return start(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort), requests);
    }

    private static TcpProxy start(InetSocketAddress server, Function<InputStream, Pieces> requests) {
        try {
            TcpProxy proxy = new TcpProxy(server, requests);
            proxy.threads.execute(proxy::accept);
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** As {@code host:port}. */
    public String address() {
        return "127.0.0.1:" + port();
    }

    /** Closes every connection, and each new one at once. */
    public synchronized void cut() {
        state = State.CUT;
        sockets.forEach(this::close);
    }

    /** Swallows all bytes and closes nothing. A connection that it has touched stays dead, even after healing. */
    public synchronized void blackHole() {
        state = State.BLACK_HOLE;
        silenced.addAll(sockets);
    }

    /** Holds each piece of data for this long, in either direction. */
    public void delay(Duration delay) {
        this.delay = delay;
    }

    /** Leads new connections to another server, and leaves the open ones where they are. */
    public void redirect(int otherServerPort) {
        server = new InetSocketAddress(server.getAddress(), otherServerPort);
    }

    /** Replaces text wherever one piece of data holds it whole. Both must be ASCII and of one length. */
    public void replace(String text, String replacement) {
        rewrite =
                data -> new String(data, ISO_8859_1).replace(text, replacement).getBytes(ISO_8859_1);
    }

    public void heal() {
        state = State.OPEN;
        delay = Duration.ZERO;
    }

    @Override
    public void close() {
        cut();
        close(listener);
        threads.shutdownNow();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException closed) {
                return;
            }
        }
    }

    private synchronized void admit(Socket client) {
        if (state == State.CUT) {
            close(client);
            return;
        }
        Socket upstream = new Socket();
        Set<Socket> both = Set.of(client, upstream);
        sockets.addAll(both);
        if (state == State.BLACK_HOLE) {
            silenced.addAll(both);
        }
        threads.execute(() -> serve(client, upstream));
    }

    /** Connects outside the lock, so that a distant server cannot hold up a cut. */
    private void serve(Socket client, Socket upstream) {
        try {
            // Before the pumps start, since one may close a socket before the other has begun.
            client.setTcpNoDelay(true);
            upstream.setTcpNoDelay(true);
            upstream.connect(server, CONNECT_MILLIS);
            threads.execute(() -> pump(upstream, TcpProxy::asTheyArrive, client));
            pump(client, requests, upstream);
        } catch (IOException | RejectedExecutionException serverIsDownOrProxyIsClosed) {
            close(client);
            close(upstream);
        }
    }

    private void pump(Socket from, Function<InputStream, Pieces> reader, Socket to) {
        try {
            Pieces pieces = reader.apply(from.getInputStream());
            while (true) {
                byte[] piece = pieces.next();
                if (!delay.isZero()) {
                    Thread.sleep(delay.toMillis());
                }
                if (!silenced.contains(from)) {
                    to.getOutputStream().write(rewrite.apply(piece));
                }
            }
        } catch (IOException | InterruptedException ended) {
            // Every connection ends this way.
        } finally {
            close(from);
            if (!silenced.contains(to)) {
                close(to);
            }
        }
    }

    private static Pieces asTheyArrive(InputStream in) {
        byte[] buffer = new byte[64 * 1024];
        return () -> {
            int length = in.read(buffer);
            if (length < 0) {
                throw new EOFException();
            }
            return Arrays.copyOf(buffer, length);
        };
    }

    private void close(AutoCloseable socket) {
        try {
            socket.close();
            sockets.removeIf(Socket::isClosed);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
