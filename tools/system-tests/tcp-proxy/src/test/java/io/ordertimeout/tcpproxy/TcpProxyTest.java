package io.ordertimeout.tcpproxy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The test holds both ends of each connection, so it needs no thread. */
class TcpProxyTest {
    private static final int PATIENCE_MILLIS = 30_000;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private final ServerSocket server = listen();
    private final TcpProxy proxy = closedAfterwards(TcpProxy.to(server.getLocalPort()));

    private record Connection(Socket client, Socket server) {}

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void passesOnDataInBothDirectionsAndThenTheEnd() throws IOException {
        Connection connection = connect(server);
        assertCarriesData(connection);

        connection.server().close();

        assertThat(connection.client().getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void aCutClosesOpenAndNewConnectionsUntilItHeals() throws IOException {
        Connection before = connect(server);
        assertCarriesData(before);

        proxy.cut();

        assertThat(before.client().getInputStream().read()).isEqualTo(-1);
        assertThat(before.server().getInputStream().read()).isEqualTo(-1);
        assertThat(dial().getInputStream().read()).isEqualTo(-1);
        proxy.heal();
        assertCarriesData(connect(server));
    }

    @Test
    void aBlackHoleSilencesItsConnectionsForGoodAndClosesNone() throws IOException {
        Connection before = connect(server);
        proxy.blackHole();
        Connection during = connect(server);

        proxy.heal();

        for (Connection silenced : List.of(before, during)) {
            send(silenced.client(), "lost");
            silenced.client().close();
            silenced.server().setSoTimeout(200);
            assertThatThrownBy(silenced.server().getInputStream()::read).isInstanceOf(SocketTimeoutException.class);
        }
        assertCarriesData(connect(server));
    }

    @Test
    void aDelayHoldsDataInEachDirection() throws IOException {
        Connection connection = connect(server);
        proxy.delay(Duration.ofMillis(100));
        long start = System.nanoTime();

        assertCarriesData(connection);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(200));
    }

    @Test
    void aRedirectMovesOnlyNewConnections() throws IOException {
        Connection before = connect(server);
        ServerSocket other = listen();

        proxy.redirect(other.getLocalPort());

        assertCarriesData(connect(other));
        assertCarriesData(before);
    }

    @Test
    void replacesText() throws IOException {
        Connection connection = connect(server);
        proxy.replace("tea", "pie");

        send(connection.client(), "hot tea");

        assertThat(receive(connection.server(), 7)).isEqualTo("hot pie");
    }

    private static void assertCarriesData(Connection connection) throws IOException {
        send(connection.client(), "ping");
        assertThat(receive(connection.server(), 4)).isEqualTo("ping");
        send(connection.server(), "pong");
        assertThat(receive(connection.client(), 4)).isEqualTo("pong");
    }

    private static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(US_ASCII));
    }

    private static String receive(Socket socket, int length) throws IOException {
        return new String(socket.getInputStream().readNBytes(length), US_ASCII);
    }

    private Connection connect(ServerSocket expected) throws IOException {
        Socket client = dial();
        Socket accepted = closedAfterwards(expected.accept());
        accepted.setSoTimeout(PATIENCE_MILLIS);
        return new Connection(client, accepted);
    }

    private Socket dial() throws IOException {
        Socket client = closedAfterwards(new Socket(InetAddress.getLoopbackAddress(), proxy.port()));
        client.setSoTimeout(PATIENCE_MILLIS);
        return client;
    }

    private ServerSocket listen() {
        try {
            ServerSocket socket = closedAfterwards(new ServerSocket(0, 10, InetAddress.getLoopbackAddress()));
            socket.setSoTimeout(PATIENCE_MILLIS);
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T extends AutoCloseable> T closedAfterwards(T resource) {
        opened.add(resource);
        return resource;
    }
}
