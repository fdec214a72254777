package dev.seamline.server.peer;

import dev.seamline.protocol.Json;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/**
 * What a server says about itself, in the address column of its nodes' rows. Only those who can write the store can
 * publish one, which is all that membership means.
 *
 * @param key the fingerprint of its certificate
 * @param publicUrl where any client reaches this very server, or empty
 * @param localUrl where a client on the cluster's one machine does, or empty
 */
public record ServerInfo(ClusterSettings terms, String host, int port, String key, String publicUrl, String localUrl) {
    public String json() {
        return Json.LENIENT.writeValueAsString(this);
    }

    /** Empty for an address that is not of a version that this build can read. */
    public static Optional<ServerInfo> read(String json) {
        try {
            return Optional.ofNullable(Json.LENIENT.readValue(json, ServerInfo.class))
                    .filter(serverInfo ->
                            serverInfo.terms != null && serverInfo.host != null && serverInfo.key != null);
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
