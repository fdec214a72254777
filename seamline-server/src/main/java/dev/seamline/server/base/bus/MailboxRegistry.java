package dev.seamline.server.base.bus;

import dev.seamline.core.model.Address;
import dev.seamline.core.model.NodeId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Knows the mailbox of each address. Any thread may call it. */
public final class MailboxRegistry {
    private final Map<Address, Mailbox> local = new ConcurrentHashMap<>();
    private final List<Consumer<List<NodeId>>> watchers = new CopyOnWriteArrayList<>();
    private volatile RemoteMailboxes remote = RemoteMailboxes.NONE;

    public void connect(RemoteMailboxes links) {
        remote = links;
    }

    /** Tells the watcher this server's nodes, each time that they change. */
    public void watchNodes(Consumer<List<NodeId>> watcher) {
        watchers.add(watcher);
    }

    public synchronized void add(Address address, Mailbox mailbox) {
        local.put(address, mailbox);
        announce();
    }

    public synchronized void remove(Address address) {
        local.remove(address);
        announce();
    }

    private void announce() {
        List<NodeId> nodes = local.keySet().stream()
                .filter(NodeId.class::isInstance)
                .map(NodeId.class::cast)
                .sorted()
                .toList();
        watchers.forEach(watcher -> watcher.accept(nodes));
    }

    @Nullable
    Mailbox localMailboxOf(Address to) {
        return local.get(to);
    }

    RemoteMailboxes remote() {
        return remote;
    }
}
