package dev.seamline.core.gateway;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.NodeId;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client's connection: it finds the player's owner, attaches, and then follows the player from node to node. */
final class Connection implements InputBuffer.Owner, Consumer<ClientFrame> {
    private static final long NEVER = Long.MAX_VALUE;
    private static final long UNKNOWN = -1;

    private final Gateway gateway;
    private final ConnectionRef ref;
    private final EntityId player;
    private final ClientFrame.Hello hello;
    private final Consumer<ServerFrame> client;

    /** The cached route. The epoch outlives the owner, so that a late route cannot lead back. */
    private @Nullable NodeId owner;

    private ClientRoute ticket;
    private @Nullable HeldFrames held;
    private long locateAtMs;
    private long ownerHeardMs;
    private long welcomedMs;
    private long nowMs;

    Connection(
            Gateway gateway,
            ConnectionRef ref,
            EntityId player,
            ClientFrame.Hello hello,
            Consumer<ServerFrame> client) {
        this.client = client;
        this.gateway = gateway;
        this.ref = ref;
        this.player = player;
        this.hello = hello;
        ticket = new ClientRoute(player, 0, ref, UNKNOWN);
    }

    /** It takes no more frames. */
    void end() {
        held = null;
    }

    @Override
    public void accept(ClientFrame frame) {
        nowMs = gateway.nowMs();
        if (held == null) {
            return;
        }
        if (frame instanceof ClientFrame.Inputs inputs) {
            held.inputs().add(inputs, nowMs);
            if (owner != null) {
                held.inputs().forward(this);
            }
        } else if (frame instanceof ClientFrame.Hello) {
            client.accept(held.welcome());
        } else {
            if (frame instanceof ClientFrame.Act act) {
                held.hold(act.sequence(), act);
            } else if (frame instanceof ClientFrame.Lookup lookup) {
                held.hold(lookup.sequence(), lookup);
            } else if (frame instanceof ClientFrame.Ack ack) {
                held.answeredBelow(ack.answeredBelow());
                keepClientDuringFailover();
            }
            toOwner(new PeerMessage.FromClient(ticket, frame));
        }
    }

    void fromNode(PeerMessage.ToGateway message, long atMs) {
        nowMs = atMs;
        if (message instanceof PeerMessage.ToClient toClient) {
            relay(toClient.frame());
        } else if (message instanceof PeerMessage.Farewell farewell) {
            farewell.answers().forEach(client);
            relay(farewell.close());
        } else if (message instanceof PeerMessage.Route route) {
            follow(route);
        } else if (message instanceof PeerMessage.AskInputs ask) {
            answer(ask);
        } else if (message instanceof PeerMessage.NotOwner refusal) {
            if (owner != null && refusal.epoch() == ticket.epoch()) {
                owner = null;
                locate(nowMs);
            }
        } else if (message instanceof PeerMessage.Attached attached && held == null) {
            ticket = new ClientRoute(player, ticket.epoch(), ref, attached.generation());
            held = new HeldFrames(attached.welcome(), gateway.limits());
            welcomedMs = nowMs;
            heardFromOwner();
            client.accept(attached.welcome());
        }
    }

    /** Until the welcome it is the server that keeps the client waiting, so it does not answer for the client. */
    private void answer(PeerMessage.AskInputs ask) {
        if (held != null) {
            long readingMs = nowMs - Math.max(welcomedMs, gateway.awakeSinceMs(nowMs));
            boolean complete = readingMs >= gateway.limits().get(Limit.GAP_MS);
            gateway.toNode(
                    ask.owner(),
                    new PeerMessage.InputsHeld(
                            player, ref, ask.askedMs(), held.inputs().lastReady(), complete));
        }
    }

    private void relay(ServerFrame frame) {
        if (frame instanceof ServerFrame.Close) {
            gateway.closed(ref.number());
            client.accept(frame);
            return;
        }
        if (held == null) {
            return;
        }
        if (frame instanceof ServerFrame.Snapshot snapshot) {
            if (snapshot.epoch() < ticket.epoch()) {
                return;
            }
            if (snapshot.epoch() > ticket.epoch()) {
                // The new owner's route was lost, but its snapshot says as much.
                follow(new PeerMessage.Route(
                        ref.number(),
                        new NodeId(snapshot.node()),
                        snapshot.epoch(),
                        ticket.generation(),
                        snapshot.appliedInput()));
            }
            held.inputs().advance(snapshot.appliedInput(), snapshot.storedInput(), nowMs);
        } else if (frame instanceof ServerFrame.Answer answer) {
            held.answered(answer.sequence());
        }
        heardFromOwner();
        client.accept(frame);
    }

    private void follow(PeerMessage.Route route) {
        if (route.epoch() < ticket.epoch()) {
            return;
        }
        // The generation is read once. If another connection attaches after that, this one must lose, not try again.
        long generation = ticket.generation() == UNKNOWN ? route.generation() : ticket.generation();
        boolean newOwner = route.epoch() > ticket.epoch();
        owner = route.owner();
        ticket = new ClientRoute(player, route.epoch(), ref, generation);
        if (held == null) {
            toOwner(new PeerMessage.Attach(
                    ticket, hello.session(), Digest.of("secret", hello.secret()), hello.attempt()));
            return;
        }
        heardFromOwner();
        if (route.generation() == generation) {
            held.inputs().rewind(route.appliedInput(), nowMs);
            gateway.held(newOwner ? held.inputs().waiting() : 0);
        }
        held.inputs().forward(this);
        held.actions().values().forEach(frame -> toOwner(new PeerMessage.FromClient(ticket, frame)));
    }

    void poll(long atMs) {
        nowMs = atMs;
        if (nowMs >= locateAtMs) {
            locate(nowMs);
        }
        if (held != null && owner != null) {
            held.inputs().poll(this, nowMs);
        }
    }

    void locate(long atMs) {
        locateAtMs = atMs + gateway.limits().get(Limit.RETRY_MS);
        gateway.toAnyNode(new PeerMessage.Locate(player, ref, false));
    }

    /**
     * A client that hears nothing moves on, perhaps to the very server that has frozen. So the gateway answers for a
     * silent owner, but only until that should have been replaced: after that, it may be this gateway that is cut off.
     */
    private void keepClientDuringFailover() {
        long silentMs = nowMs - ownerHeardMs;
        int leaseMs = gateway.limits().get(Limit.LEASE_MS);
        if (silentMs > leaseMs / 3 && silentMs <= leaseMs) {
            client.accept(new ServerFrame.Pong());
        }
    }

    private void heardFromOwner() {
        ownerHeardMs = nowMs;
        if (owner != null) {
            locateAtMs = NEVER;
        }
    }

    /** An owner that says nothing for a while may be dead, so the route is then looked up again. */
    private void toOwner(PeerMessage message) {
        if (owner != null) {
            locateAtMs = Math.min(locateAtMs, nowMs + 3L * gateway.limits().get(Limit.RETRY_MS));
            gateway.toNode(owner, message);
        }
    }

    @Override
    public void send(ClientFrame.Inputs inputs) {
        toOwner(new PeerMessage.FromClient(ticket, inputs));
    }

    @Override
    public void stuck() {
        toOwner(new PeerMessage.InputsHeld(
                player, ref, 0, requireNonNull(held).inputs().lastReady(), false));
    }

    @Override
    public void skip(long first, long last) {
        toOwner(new PeerMessage.SkipInputs(ticket, first, last));
    }
}
