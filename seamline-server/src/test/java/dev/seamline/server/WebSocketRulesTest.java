package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.WireLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What RFC 6455 and HTTP ask of the clients' port. */
class WebSocketRulesTest {
    private static final int FIRST_FRAGMENT = 0x02;
    private static final int LAST_FRAGMENT = 0x80;
    private static final String KEY = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

    private final TestServers rig = new TestServers();
    private Server server;

    @BeforeEach
    void start(@TempDir Path folder) {
        server = rig.start(Market.server(TestServers.sqlite(folder))
                .nodes(1)
                .authenticator(token -> Optional.of(token).filter(name -> !name.equals("wrong"))));
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aBrowserFullOfCookiesConnectsAndOpensTheConsole() throws IOException {
        for (int bytes : new int[] {8 << 10, 60 << 10}) {
            RawSocket socket = open(cookie(bytes));
            assertThat(socket.status).isEqualTo(101);
            socket.hello("p" + bytes).next(ServerFrame.Welcome.class);
            new Operator(server, Api.TOKEN, cookie(bytes)).read("about");
        }
    }

    @Test
    void headersPastTheLimitsAreRefusedByName() throws IOException {
        String[] many = IntStream.range(0, 300).mapToObj(i -> "X-" + i + ": a").toArray(String[]::new);

        assertThat(open(cookie(70 << 10)).status).isEqualTo(431);
        assertThat(open(many).status).isEqualTo(431);
        assertThat(detail(new Operator(server, Api.TOKEN, cookie(70 << 10)).ask("GET", "/v1/openapi.json", ""), 431))
                .contains("65536 bytes");
        assertThat(detail(new Operator(server, "").ask("GET", "/ws?" + "a".repeat(20 << 10), ""), 414))
                .contains("16384 bytes");
    }

    @Test
    void theLongestNameAndKeyFitInARequestLine() {
        String path =
                "/players/" + Api.encode("\u9f8d".repeat(249)) + "/operations/" + Api.encode("\u9f8d".repeat(200));

        new Api(server).put(path + "/reversal", "").is(404);
    }

    @Test
    void aFaultyHandshakeIsToldWhatWouldWork() {
        assertThat(handshake("GET", "Sec-WebSocket-Version: 8", KEY).text())
                .startsWith("HTTP/1.1 426")
                .containsIgnoringCase("\r\nSec-WebSocket-Version: 13\r\n")
                .containsIgnoringCase("\r\nUpgrade: websocket\r\n");
        assertThat(handshake("POST", "Sec-WebSocket-Version: 13", KEY).text())
                .startsWith("HTTP/1.1 405")
                .containsIgnoringCase("\r\nAllow: GET, HEAD\r\n");
        assertThat(detail(handshake("GET", "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: short"), 400))
                .contains("Sec-WebSocket-Key");
    }

    @Test
    void eachEndHasItsOwnCloseStatus() throws IOException {
        byte[] most = new byte[WireLimits.CLIENT_MESSAGE_BYTES];
        RawSocket playing = open().hello("ada");
        playing.next(ServerFrame.Welcome.class);

        assertThat(new int[] {
                    open().send(RawSocket.BINARY, new byte[most.length + 1]).closeStatus(),
                    open().send(FIRST_FRAGMENT, most)
                            .send(LAST_FRAGMENT, new byte[1])
                            .closeStatus(),
                    open().send(RawSocket.TEXT, new byte[] {'a'}).closeStatus(),
                    open().send(RawSocket.CLOSE, new byte[] {0x03, (byte) 0xE8, (byte) 0xFF})
                            .closeStatus(),
                    open().send(LAST_FRAGMENT, new byte[1]).closeStatus(),
                    open().send(RawSocket.BINARY, new byte[] {-1}).closeStatus(),
                    open().hello("wrong").closeStatus(),
                    open().send(RawSocket.CLOSE, new byte[] {0x0F, (byte) 0xA0}).closeStatus(),
                    open().send(RawSocket.CLOSE, new byte[0]).closeStatus(),
                    open().send(new ClientFrame.Hello(ClientFrame.VERSION, "bob", 9, "expired", 1))
                            .closeStatus()
                })
                .containsExactly(1009, 1009, 1003, 1007, 1002, 1002, 1008, 4000, 1000, 1000);
        server.close();
        assertThat(playing.closeStatus()).isEqualTo(1001);
    }

    private RawSocket open(String... headers) throws IOException {
        return rig.own(new RawSocket(server.port(), headers));
    }

    private Operator.Answer handshake(String method, String version, String key) {
        return new Operator(server, "", "Connection: Upgrade", "Upgrade: websocket", version, key)
                .ask(method, "/ws", "");
    }

    private static String detail(Operator.Answer answer, int status) {
        return answer.is(status).required("detail").asString();
    }

    private static String cookie(int bytes) {
        return "Cookie: a=" + "b".repeat(bytes);
    }
}
