package dev.seamline.server.base.bus;

import dev.seamline.core.model.Address;
import dev.seamline.core.store.ClusterScan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way to other servers. */
public interface RemoteMailboxes {
    /** For a server that is alone. */
    RemoteMailboxes NONE = to -> null;

    /** The queue of the link that leads to an address, if there is one. */
    @Nullable
    Mailbox mailboxOf(Address to);

    /** Takes in a survey's members. */
    default void members(List<ClusterScan.Member> members) {}
}
