package dev.seamline.testkit.sim;

import dev.seamline.core.model.Address;
import dev.seamline.core.peer.PeerMessage;

/** A peer message on its way. */
public record Packet(Address from, Address to, PeerMessage message) {}
