package dev.seamline.server.base.bus;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.port.Network;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.protocol.ClientFrame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The network as one thread uses it. Messages travel in batches, and their receivers are woken once per {@link #flush}. */
public final class Sender implements Network {
    private static final int BATCH_MESSAGES = 256;

    private final MailboxRegistry mailboxes;
    private final Map<Address, List<PeerMessage>> open = new LinkedHashMap<>();
    private final Set<Mailbox> touched = new HashSet<>();
    private boolean urgent;

    public Sender(MailboxRegistry mailboxes) {
        this.mailboxes = mailboxes;
    }

    @Override
    public void send(Address to, PeerMessage message) {
        List<PeerMessage> batch = open.computeIfAbsent(to, any -> new ArrayList<>());
        batch.add(message);
        urgent |= !showsOnlyAtATick(message);
        if (batch.size() == BATCH_MESSAGES) {
            open.remove(to);
            post(to, batch);
        }
    }

    /** Delivers what came from another server. It is never passed on to a third. */
    public void deliver(Address to, PeerMessage message) {
        if (mailboxes.localMailboxOf(to) != null) {
            send(to, message);
        }
    }

    /** Puts the messages so far into their mailboxes, and wakes nobody. */
    public void post() {
        if (!open.isEmpty()) {
            try {
                open.forEach(this::post);
            } finally {
                // Also when the heap is full: a batch that grew in its mailbox would upset that one's count for good.
                open.clear();
            }
        }
    }

    private void post(Address to, List<PeerMessage> batch) {
        Mailbox local = mailboxes.localMailboxOf(to);
        Mailbox mailbox = local == null ? mailboxes.remote().mailboxOf(to) : local;
        if (mailbox != null) {
            mailbox.offer(to, batch);
            touched.add(mailbox);
        }
    }

    private static boolean showsOnlyAtATick(PeerMessage message) {
        return message instanceof PeerMessage.FromClient client
                && (client.frame() instanceof ClientFrame.Inputs || client.frame() instanceof ClientFrame.Seen);
    }

    /**
     * Whether messages were posted since the last flush, and all can wait a moment. A node takes what is in its mailbox
     * before each tick, woken or not.
     */
    public boolean holdsOnlyInputs() {
        return !urgent && !touched.isEmpty();
    }

    @Override
    public void members(List<ClusterScan.Member> members) {
        mailboxes.remote().members(members);
    }

    @Override
    public void flush() {
        post();
        urgent = false;
        if (!touched.isEmpty()) {
            touched.forEach(Mailbox::wake);
            touched.clear();
        }
    }
}
