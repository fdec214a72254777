package dev.seamline.core.cluster;

import dev.seamline.api.MatchResult;
import dev.seamline.api.ServiceReply;
import dev.seamline.core.backend.Order;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.List;

/** About what a message takes on the heap. A character counts as a byte, and what is shared counts each time. */
public final class HeapBytes {
    /** Enough for any message but for the parts that a game or a client can make large. */
    private static final int MESSAGE = 256;

    /** An element of a list or a map, with a short name. */
    private static final int ELEMENT = 96;

    private HeapBytes() {}

    public static long of(PeerMessage message) {
        return MESSAGE + contentOf(message);
    }

    private static long contentOf(PeerMessage message) {
        if (message instanceof PeerMessage.ToClient toClient) {
            return ofFrame(toClient.frame());
        } else if (message instanceof PeerMessage.FromClient client) {
            return ofFrame(client.frame());
        } else if (message instanceof PeerMessage.PlaceOrder placed) {
            return ofOrder(placed.order());
        } else if (message instanceof PeerMessage.OrderAnswered answered) {
            return answered.reply().json().length();
        } else if (message instanceof PeerMessage.Farewell farewell) {
            return farewell.answers().stream()
                    .mapToLong(answer -> ELEMENT + ofFrame(answer))
                    .sum();
        } else if (message instanceof PeerMessage.Ghosts ghosts) {
            return (long) ELEMENT
                    * (ghosts.moving().size()
                            + ghosts.resting().added().size()
                            + ghosts.resting().removed().size()
                            + ghosts.signals().size());
        } else if (message instanceof PeerMessage.Prepare prepare) {
            return ofRows(prepare.rows());
        } else if (message instanceof PeerMessage.FinalState state) {
            return ofRows(state.rows());
        } else if (message instanceof PeerMessage.Rewarded rewarded) {
            return (long) ELEMENT * rewarded.players().size();
        }
        return message instanceof PeerMessage.Finding finding ? finding.json().length() : 0;
    }

    private static long ofFrame(ClientFrame frame) {
        long bytes = frame instanceof ClientFrame.Act act ? ofPayload(act.payload()) : 0;
        if (frame instanceof ClientFrame.Inputs run) {
            for (int i = 0; i < run.inputs().size(); i++) {
                bytes += ofPayload(run.inputs().get(i));
            }
        }
        return bytes;
    }

    private static long ofFrame(ServerFrame frame) {
        if (frame instanceof ServerFrame.Snapshot snapshot) {
            return snapshot.delta().remaining();
        } else if (frame instanceof ServerFrame.Answer answer) {
            return answer.detail().length();
        } else if (frame instanceof ServerFrame.Status status) {
            return ofStatus(status);
        } else if (frame instanceof ServerFrame.Event event) {
            return ofPayload(event.payload());
        } else if (frame instanceof ServerFrame.InvalidInput invalid) {
            return invalid.reason().length();
        }
        return frame instanceof ServerFrame.Signal signal ? ofPayload(signal.payload()) : 0;
    }

    private static long ofStatus(ServerFrame.Status status) {
        long bytes = status.state().size() + (long) ELEMENT * status.balances().size();
        if (!status.items().isEmpty()) {
            for (ServerFrame.Status.Item item : status.items().values()) {
                bytes += 2 * ELEMENT + item.data().size();
            }
        }
        return bytes;
    }

    private static long ofPayload(Payload payload) {
        return (long) ELEMENT + payload.type().length() + payload.json().length();
    }

    private static long ofOrder(Order order) {
        MatchResult result = order.result();
        ServiceReply reply = order.reply();
        Payload command = order.command();
        return order.text().length()
                + (command == null ? 0 : ofPayload(command))
                + (result == null ? 0 : (long) MESSAGE * result.players().size())
                + (reply == null ? 0 : reply.body().length());
    }

    private static long ofRows(List<EntityRow> rows) {
        long bytes = 0;
        for (EntityRow row : rows) {
            bytes += MESSAGE + row.chars();
        }
        return bytes;
    }
}
