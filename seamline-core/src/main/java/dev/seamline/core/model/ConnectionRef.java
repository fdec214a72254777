package dev.seamline.core.model;

import dev.seamline.core.peer.PeerMessage;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;

/**
 * A client's connection.
 *
 * @param connection unique within its gateway
 */
public record ConnectionRef(GatewayId gateway, long connection) {
    /** The message that has the gateway end it. */
    public PeerMessage close(CloseCode code, String reason) {
        return new PeerMessage.ToClient(connection, new ServerFrame.Close(code, reason));
    }
}
