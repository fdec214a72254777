package dev.seamline.testkit.sim;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import org.jetbrains.annotations.ApiStatus;

/** A peer message on its way. */
@ApiStatus.Internal
public record Packet(Address from, Address to, PeerMessage message) {}
