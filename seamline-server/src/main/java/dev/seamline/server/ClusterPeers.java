package dev.seamline.server;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Store;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.net.ServerLimit;
import dev.seamline.server.edge.gateway.Gateways;
import dev.seamline.server.node.Nodes;
import dev.seamline.server.peer.ClusterSettings;
import dev.seamline.server.peer.Identity;
import dev.seamline.server.peer.Links;
import dev.seamline.server.peer.ServerInfo;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** A server's dealings with the other servers on its PostgreSQL. */
final class ClusterPeers implements AutoCloseable {
    private final Links links;
    private final ServerInfo serverInfo;

    ClusterPeers(
            ServerBuilder builder,
            Identity identity,
            URI uri,
            MailboxRegistry mailboxes,
            Nodes nodes,
            Gateways gateways,
            long id) {
        Settings settings = builder.settings;
        InetAddress host =
                Settings.address("--link-host", settings.linkHost == null ? settings.host : settings.linkHost);
        links = new Links(id, identity, settings.gateways, mailboxes, gateways::isReady, nodes::serverGone);
        try {
            int port = links.listen(
                    new InetSocketAddress(host, settings.linkPort),
                    () -> gateways.refused(ServerLimit.ANONYMOUS_LINKS));
            InetSocketAddress published = settings.publishedLink(host, port);
            serverInfo = new ServerInfo(
                    ClusterSettings.of(builder.game, settings.limits),
                    published.getHostString(),
                    published.getPort(),
                    identity.fingerprint(),
                    settings.publicUrl,
                    host.isLoopbackAddress() ? uri.toString() : "");
        } catch (RuntimeException e) {
            links.close();
            throw e;
        }
    }

    String address() {
        return serverInfo.json();
    }

    /** Checks that nodes which have just joined may run, and links to their peers before they do. */
    void enter(Store store, NodeId first) {
        List<ClusterScan.Member> members = store.survey(first, 1).members();
        serverInfo.terms().objection(first, members).ifPresent(reason -> {
            throw StartException.failure(reason, null);
        });
        // The new nodes renew no lease meanwhile.
        links.awaitLinks(members, serverInfo.terms().leaseMs() / 2);
    }

    /** Tells the peers that this server takes no more clients, and returns whether any of them does. */
    boolean leave() {
        links.announce();
        return !links.openServers().isEmpty();
    }

    /** See {@link Gateways#refuseNewClients}. */
    Optional<String> destination(boolean local) {
        List<ServerInfo> servers = links.openServers();
        List<String> urls = servers.stream()
                .map(open -> local && open.publicUrl().isEmpty() ? open.localUrl() : open.publicUrl())
                .filter(url -> !url.isEmpty())
                .toList();
        if (urls.isEmpty()) {
            return servers.isEmpty() ? Optional.empty() : Optional.of("");
        }
        return Optional.of(urls.get(ThreadLocalRandom.current().nextInt(urls.size())));
    }

    int peers() {
        return links.linked();
    }

    @Override
    public void close() {
        links.close();
    }
}
