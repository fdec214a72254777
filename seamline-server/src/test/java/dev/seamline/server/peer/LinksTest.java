package dev.seamline.server.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Load;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.bus.Sender;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.FingerprintTrustManagerFactory;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Links on real sockets, with the store's list of members given by hand. */
class LinksTest {
    private static final PeerMessage NUDGE = new PeerMessage.Nudge(EntityId.player("ada"));

    private final Side one = new Side(1);
    private final Side two = new Side(2);

    private static final class Side {
        final Identity identity = new Identity();
        final MailboxRegistry mailboxes = new MailboxRegistry();
        final Mailbox mailbox = new Mailbox(() -> {});
        final List<Long> gone = new CopyOnWriteArrayList<>();
        final AtomicInteger presencesSent = new AtomicInteger();
        final NodeId node;
        final Links links;
        final int port;

        Side(long id) {
            node = new NodeId(id);
            links = new Links(id, identity, 1, mailboxes, () -> presencesSent.incrementAndGet() > 0, gone::add);
            port = links.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), () -> {});
            mailboxes.add(node, mailbox);
        }

        ClusterScan.Member member(Identity listed) {
            return member(listed, port);
        }

        ClusterScan.Member member(Identity listed, int listedPort) {
            ServerInfo serverInfo = new ServerInfo(
                    new ClusterSettings(ClusterSettings.VERSION, "", 1),
                    "127.0.0.1",
                    listedPort,
                    listed.fingerprint(),
                    "",
                    "");
            return new ClusterScan.Member(node, node.value(), serverInfo.json(), 0, 0, true, Load.IDLE);
        }

        ClusterScan.Member member() {
            return member(identity);
        }

        void send(Side to) {
            Sender sender = new Sender(mailboxes);
            sender.send(to.node, NUDGE);
            sender.flush();
        }
    }

    @AfterEach
    void closeAll() {
        one.links.close();
        two.links.close();
    }

    private static void until(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }

    private void link() {
        one.links.members(List.of(two.member()));
        two.links.members(List.of(one.member()));
        until(() -> one.links.linked() == 1 && two.links.linked() == 1);
    }

    @Test
    void membersExchangeMessagesUntilOneLeavesTheList() {
        link();

        one.send(two);

        until(() -> !two.mailbox.isEmpty());
        two.mailbox.drain(1, (to, message) -> assertThat(message).isEqualTo(NUDGE));
        until(() -> {
            two.links.members(List.of());
            return one.links.openServers().isEmpty();
        });
    }

    @Test
    void aProcessWhoseKeyIsNotListedCannotOpenALink() throws Exception {
        two.links.members(List.of(one.member(new Identity())));

        assertThatThrownBy(() -> firstByte(two, one.identity.dialer(two.identity.fingerprint())))
                .isInstanceOf(IOException.class);
        SslContext keyless = SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .endpointIdentificationAlgorithm(null)
                .trustManager(FingerprintTrustManagerFactory.builder("SHA-256")
                        .fingerprints(two.identity.fingerprint())
                        .build())
                .build();
        assertThatThrownBy(() -> firstByte(two, keyless)).isInstanceOf(IOException.class);

        assertThat(two.presencesSent).hasValue(0);
        one.links.members(List.of(two.member()));
        assertThat(firstByte(one, two.identity.dialer(one.identity.fingerprint())))
                .as("a member is answered")
                .isZero();
    }

    private static int firstByte(Side of, SslContext tls) throws IOException {
        try (Socket socket = ((JdkSslContext) tls)
                .context()
                .getSocketFactory()
                .createSocket(InetAddress.getLoopbackAddress(), of.port)) {
            return new DataInputStream(socket.getInputStream()).readByte();
        }
    }

    @Test
    void anotherKeyAtAMembersPortGetsNothingAndShowsThatTheMemberIsGone() {
        two.links.members(List.of(one.member()));
        one.links.members(List.of(two.member(new Identity())));

        until(() -> one.gone.contains(2L));

        assertThat(one.links.openServers()).isEmpty();
        assertThat(two.presencesSent).hasValue(0);
    }

    @Test
    void aPeerThatDoesNotReadLosesItsGhostsAndSnapshotsFirstAndThenEverything() {
        CompletableFuture<Void> reads = new CompletableFuture<>();
        Mailbox stalled = new Mailbox(reads::join);
        two.mailboxes.add(two.node, stalled);
        link();
        PeerMessage large = new PeerMessage.Aborted("x".repeat(1 << 20));
        PeerMessage ghosts = new PeerMessage.Ghosts(
                one.node, 1, List.of(), new PeerMessage.Resting(0, List.of(), List.of()), List.of());
        PeerMessage snapshot =
                new PeerMessage.ToClient(1, new ServerFrame.Snapshot(1, 1, 1, 0, 0, 0, ByteBuffer.allocate(1)));
        Sender sender = new Sender(one.mailboxes);
        for (int megabytes = 0; megabytes < 48; megabytes++) {
            sender.send(two.node, large);
            sender.send(two.node, ghosts);
            sender.send(two.node, snapshot);
        }
        sender.flush();
        until(one.links.mailboxOf(two.node)::isEmpty);
        // The link has taken that parcel, and takes another only when it is done with it.
        sender.send(two.node, ghosts);
        sender.flush();
        until(one.links.mailboxOf(two.node)::isEmpty);
        reads.complete(null);

        List<PeerMessage> arrived = new ArrayList<>();
        until(() -> {
            one.send(two);
            stalled.drain(Mailbox.CAPACITY, (to, message) -> arrived.add(message));
            return arrived.contains(NUDGE);
        });
        assertThat(Collections.frequency(arrived, large))
                .isBetween(16, 47)
                .isGreaterThan(Collections.frequency(arrived, ghosts) + 8);
        assertThat(arrived)
                .filteredOn(PeerMessage.ToClient.class::isInstance)
                .hasSizeBetween(1, Collections.frequency(arrived, large) - 9);
    }

    @Test
    void aSilentLinkIsDialledAgainAndItsServerIsNotTakenForGone() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            mute.setSoTimeout(60_000);
            one.links.members(List.of(two.member(two.identity, mute.getLocalPort())));
            try (Socket first = mute.accept()) {
                first.getInputStream().transferTo(OutputStream.nullOutputStream());
            }
            try (Socket second = mute.accept()) {
                assertThat(second.getInputStream().read()).isNotNegative();
                assertThat(one.gone).isEmpty();
            }
        }
    }

    @Test
    void aPortThatRefusesIsReported() {
        link();

        two.links.close();

        until(() -> one.gone.contains(2L));
    }
}
