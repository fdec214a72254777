package dev.seamline.server;

import static dev.seamline.server.TestServers.balance;
import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.client.SavedSession;
import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.WireLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a socket may send, and what becomes of one that does not keep to it. */
class SocketTest {
    static final ClientFrame.Act EARN = new ClientFrame.Act(1, 1, 0, 0, Aim.NONE, new Payload("Earn", "{}"));

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private Server start(String... flags) {
        return rig.start(meadow(sqlite(folder)).flags(flags));
    }

    private RawSocket open(Server server, String... headers) throws IOException {
        return rig.own(new RawSocket(server.port(), headers));
    }

    private RawSocket play(Server server, String token) throws IOException {
        RawSocket socket = open(server).hello(token);
        socket.next(ServerFrame.Welcome.class);
        return socket;
    }

    static void assertClosed(RawSocket socket, CloseCode code, String reason) throws IOException {
        ServerFrame.Close close = socket.next(ServerFrame.Close.class);
        assertThat(close.code()).isEqualTo(code);
        assertThat(close.reason()).contains(reason);
    }

    @Test
    void aBadMessageClosesItsConnectionWithTheReasonAndChangesNothing() throws IOException {
        Server server = start();
        SeamlineClient bystander = rig.connect(server.uri(), "bystander");
        byte[] earn = new FrameWriter().write(EARN).toByteArray();
        byte[] half = new byte[WireLimits.CLIENT_MESSAGE_BYTES / 2 + 1];

        RawSocket trailing = play(server, "ada").send(RawSocket.BINARY, Arrays.copyOf(earn, earn.length + 1));
        assertClosed(trailing, CloseCode.PROTOCOL_ERROR, "no client frame has type 0");
        assertClosed(
                play(server, "b").send(RawSocket.BINARY, new byte[300_000]), CloseCode.PROTOCOL_ERROR, "65536 bytes");
        assertClosed(play(server, "c").send(0x02, half).send(0x80, half), CloseCode.PROTOCOL_ERROR, "65536 bytes");
        assertClosed(play(server, "d").send(RawSocket.TEXT, earn), CloseCode.PROTOCOL_ERROR, "binary");
        assertClosed(play(server, "e").send(0x83, earn), CloseCode.PROTOCOL_ERROR, "WebSocket");
        assertClosed(open(server).send(EARN), CloseCode.PROTOCOL_ERROR, "Hello");
        assertClosed(open(server).send(RawSocket.BINARY, new byte[] {1, 9}), CloseCode.PROTOCOL_ERROR, "version 9");
        trailing.send(EARN).awaitEnd();

        SeamlineClient ada = rig.connect(server.uri(), "ada");
        earn(ada);
        earn(bystander);
        assertThat(balance(ada, "gold")).isEqualTo(1);
        assertThat(bystander.counters().reconnects()).isZero();
        assertThat(server.counts().connections()).isEqualTo(2);
    }

    @Test
    void onlyPagesOfThisSiteThisMachineOrAListedOriginConnect() throws IOException {
        Server server = start("--origins=https://game.example");

        assertThat(open(server, "Origin: https://game.example").status).isEqualTo(101);
        assertThat(open(server, "Origin: http://localhost:5173").status).isEqualTo(101);
        assertThat(open(server, "Host: play.example", "Origin: https://play.example").status)
                .isEqualTo(101);
        for (String origin : List.of(
                "https://other.example",
                "http://localhost.other.example",
                "https://game.example.other.example",
                "null")) {
            assertThat(open(server, "Origin: " + origin).status).as(origin).isEqualTo(403);
        }
    }

    @Test
    void behindAProxyTheAddressThatItNamesIsCountedAndIpv6ByItsNetwork() throws IOException {
        Server server = start("--connections-per-address=1", "--proxies=private,198.51.100.0/24");
        List<Map.Entry<String, Integer>> visits = List.of(
                Map.entry("192.0.2.1", 101),
                Map.entry("192.0.2.1:4711", 429),
                Map.entry("::ffff:192.0.2.1", 429),
                Map.entry("203.0.113.9, 192.0.2.1", 429),
                Map.entry("192.0.2.1, 198.51.100.7, 10.1.2.3", 429),
                Map.entry("192.0.2.1, 192.0.2.2", 101),
                Map.entry("2001:db8:0:1::1", 101),
                Map.entry("[2001:db8:0:1:ffff::2]:4711", 429),
                Map.entry("2001:db8:0:2::1", 101),
                Map.entry("192.0.2.1, unknown", 101),
                Map.entry("10.1.2.3", 101),
                Map.entry("10.1.2.3", 101));

        for (Map.Entry<String, Integer> visit : visits) {
            assertThat(open(server, "X-Forwarded-For: " + visit.getKey()).status)
                    .as(visit.getKey())
                    .isEqualTo(visit.getValue());
        }
        assertThat(open(server, "X-Forwarded-For: 203.0.113.9", "X-Forwarded-For: 192.0.2.1").status)
                .isEqualTo(429);
    }

    @Test
    void jsonThatIsNestedTooDeepIsRefusedAndStopsNothing() throws IOException {
        record Tree(List<Tree> parts) {}
        Game forest = Game.define(
                "forest",
                rules -> rules.player(Meadow.Hero.class, id -> new Meadow.Hero(0))
                        .onAction(Tree.class, (hero, tree) -> {}));
        RawSocket ada =
                play(rig.start(Seamline.server(forest).db(sqlite(folder)).port(0)), "ada");

        for (int levels : List.of(WireLimits.JSON_DEPTH / 2 + 1, WireLimits.JSON_DEPTH / 2)) {
            Payload tree = new Payload("Tree", "{\"parts\":[".repeat(levels) + "]}".repeat(levels));
            assertThat(ada.send(new ClientFrame.Act(levels, 1, 0, 0, Aim.NONE, tree))
                            .next(ServerFrame.Answer.class)
                            .outcome())
                    .isEqualTo(2 * levels > WireLimits.JSON_DEPTH ? Outcome.INVALID : Outcome.APPLIED);
        }
    }

    @Test
    void anOldSaveGivesNoNewActionTheAnswerOfAnEarlierOne() {
        Server server = start();
        SeamlineClient first = rig.connect(server.uri(), "ada");
        SavedSession old = first.save();
        earn(first);
        first.close();

        for (int gold = 2; gold <= 3; gold++) {
            try (SeamlineClient next =
                    SeamlineClient.builder(server.uri(), "ada").resume(old).connect()) {
                earn(next);
                assertThat(next.save().session()).isEqualTo(old.session());
                assertThat(TestServers.sql(sqlite(folder), "SELECT count(*) FROM ledger"))
                        .isEqualTo("" + gold);
            }
        }
    }

    @Test
    void guestsAreThisMachinesAloneAndTheirNamesHideTheirTokens() throws IOException {
        Server server = start();

        assertThat(open(server).hello("hunter2").next(ServerFrame.Welcome.class).player())
                .isEqualTo("player/" + Guests.nameOf("hunter2"))
                .doesNotContain("hunter2");
        assertClosed(open(server).hello(""), CloseCode.UNAUTHORIZED, "token");
        assertClosed(open(server, "X-Forwarded-For: 192.0.2.1").hello("ada"), CloseCode.UNAUTHORIZED, "--guests");
        assertClosed(open(server, "Host: play.example").hello("ada"), CloseCode.UNAUTHORIZED, "--guests");
    }

    @Test
    void guestsThatAreSwitchedOnComeThroughAProxy() throws IOException {
        RawSocket proxied =
                open(start("--guests"), "X-Forwarded-For: 192.0.2.1").hello("ada");

        assertThat(proxied.next(ServerFrame.Welcome.class).player()).startsWith("player/guest-");
    }

    @Test
    void anAuthenticatorNamesRefusesOrPutsOff() throws IOException {
        Server server = rig.start(meadow(sqlite(folder)).authenticator(token -> switch (token) {
            case "good" -> Optional.of("ada");
            case "down" -> throw new IllegalStateException(token);
            case "unstorable" -> Optional.of("a\0");
            default -> Optional.empty();
        }));

        assertThat(open(server).hello("good").next(ServerFrame.Welcome.class).player())
                .isEqualTo("player/ada");
        assertClosed(open(server).hello("bad"), CloseCode.UNAUTHORIZED, "token");
        assertClosed(open(server).hello("down"), CloseCode.UNAVAILABLE, "tokens");
        assertClosed(open(server).hello("unstorable"), CloseCode.UNAVAILABLE, "tokens");
    }
}
