package dev.seamline.server.edge.gateway;

import java.util.Optional;

/** Knows where the clients of a server that is leaving can go. */
@FunctionalInterface
public interface Destinations {
    /**
     * The URL of another server, for a client on this machine or elsewhere. It is the empty text if the client must find
     * one by its own addresses, and absent if there is none to find.
     */
    Optional<String> pick(boolean local);
}
