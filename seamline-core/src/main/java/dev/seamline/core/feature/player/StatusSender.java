package dev.seamline.core.feature.player;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.EventLog;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells a client its stored status and its stored events, until it has them. */
public final class StatusSender {
    /** A player's status as it is in the batch in flight, and as it is stored. */
    private static final class Statuses {
        ServerFrame.@Nullable Status sealed;
        ServerFrame.@Nullable Status stored;
    }

    private static final Slot<Statuses> STATUSES = new Slot<>(Slot.Use.STATUS);

    private final Env env;
    private final Pipeline pipeline;

    public StatusSender(Env env, Pipeline pipeline) {
        this.env = env;
        this.pipeline = pipeline;
    }

    /** A player has been activated, so all that it holds is stored. An upgrade is news, and needs a new version first. */
    void loaded(Resident player) {
        if (player.upgraded) {
            pipeline.open().join(player);
        } else {
            statuses(player).stored = statusOf(player, null);
        }
    }

    /** A player is in the batch that is leaving. */
    public void sealed(Resident player) {
        player.sessions().seal();
        statuses(player).sealed = statusOf(player, statuses(player).stored);
    }

    /** That batch has committed. */
    public void committed(Resident player) {
        long toldEvent = player.sessions().events().stored();
        ServerFrame.Status told = statuses(player).stored;
        player.sessions().commit();
        statuses(player).stored = statuses(player).sealed;
        tellStatus(player, told == null ? 0 : told.version());
        tellEvents(player, toldEvent);
    }

    /** A client has been welcomed. */
    void tellAll(Resident player) {
        tellStatus(player, 0);
        tellEvents(player, 0);
    }

    public void ack(Resident player, ClientFrame.Ack ack) {
        EventLog events = player.sessions().events();
        boolean eventsMoved = events.acknowledge(ack.eventsSeen());
        if (eventsMoved) {
            pipeline.changed(player);
        }
        send(player, new ServerFrame.Pong());
        ServerFrame.Status stored = statuses(player).stored;
        boolean lacksStatus = stored != null && stored.version() > ack.statusVersion();
        // While acks advance, the events behind them are most likely on their way.
        // Until an upgraded player has a status, its events are not stored in their new form either.
        boolean lacksEvents = stored != null && !eventsMoved && ack.eventsSeen() < events.stored();
        if ((lacksStatus || lacksEvents)
                && player.sessions().resends().takeCatchUp(env.nowMs(), env.limit(Limit.RETRY_MS))) {
            tellStatus(player, ack.statusVersion());
            if (lacksEvents) {
                env.reached(Branch.EVENTS_RESENT, player.id);
                tellEvents(player, ack.eventsSeen());
            }
        }
    }

    private static Statuses statuses(Resident player) {
        return STATUSES.get(player, Statuses::new);
    }

    private void tellStatus(Resident player, long knownVersion) {
        ServerFrame.Status status = statuses(player).stored;
        if (status != null && status.version() > knownVersion) {
            send(player, status);
        }
    }

    private void tellEvents(Resident player, long knownEvent) {
        if (player.connection() != null) {
            player.sessions().events().after(knownEvent).forEach(event -> send(player, event));
        }
    }

    private void send(Resident player, ServerFrame frame) {
        ConnectionRef connection = player.connection();
        if (connection != null) {
            env.send(connection.gateway(), new PeerMessage.ToClient(connection.number(), frame));
        }
    }

    private ServerFrame.@Nullable Status statusOf(Resident player, ServerFrame.@Nullable Status before) {
        if (player.state == null) {
            return null;
        }
        long revision = player.runtime.revision;
        if (before != null
                && before.revision() == revision
                && before.stateJson().equals(player.state.knownJson())) {
            return before;
        }
        Map<String, Payload> items = new TreeMap<>();
        player.wallet.items().forEach((id, data) -> {
            // Clients know no versions, so they do not get an item whose upgrade has failed.
            if (player.wallet.balance(id) > 0 && !env.rules().items().isOutdated(data)) {
                items.put(id, new Payload(data.type(), data.json()));
            }
        });
        return new ServerFrame.Status(
                player.commit.version, revision, player.state.knownJson(), player.wallet.balances(), items);
    }
}
