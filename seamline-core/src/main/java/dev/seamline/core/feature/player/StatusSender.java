package dev.seamline.core.feature.player;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells a client its stored status and its stored events, until it has them. No event or answer overtakes its status. */
public final class StatusSender {
    /** A player's status as it is in the batch in flight and as it is stored, and the way to its connection. */
    private static final class Statuses {
        @Nullable
        StoredStatus sealed;

        @Nullable
        StoredStatus stored;

        @Nullable
        Feeds feeds;

        int lastSeries;
    }

    /** A series has a higher number than any of an earlier owner, whose parts may still be on their way. */
    private static final long SERIES_PER_EPOCH = 1 << 24;

    /** The next owner would have to send a status again from its start, so a player stays while its parts get through. */
    private static final int STAY_FOR_PARTS_MS = 3_000;

    /** In place of an answer's sequence. */
    private static final long EVENTS = -1;

    private record Feeds(long generation, Consumer<ServerFrame> client, StatusFeed status, EventFeed events) {}

    private static final Slot<Statuses> STATUSES = new Slot<>(Slot.Use.STATUS);

    private final Env env;
    private final Pipeline pipeline;

    public StatusSender(Env env, Pipeline pipeline) {
        this.env = env;
        this.pipeline = pipeline;
    }

    /** The last status that a player's connection has been sent in full, if there is one and no other is under way. */
    public static @Nullable StoredStatus toldTo(Resident player) {
        Feeds feeds = feeds(player);
        return feeds == null ? null : feeds.status.told();
    }

    /** A player has been activated, and is as it is stored unless it has joined a batch. An upgrade is news, and needs a new version first. */
    void loaded(Resident player) {
        if (player.upgraded) {
            pipeline.open().join(player);
        }
        if (player.upgraded || player.runtime.statusVersion == 0) {
            player.runtime.statusVersion = player.commit.version;
        }
        StoredStatus stored = player.commit.batch == 0 ? statusOf(player) : null;
        statuses(player).stored = stored;
        // Its last owner has most likely told the client all of that.
        open(
                player,
                requireNonNullElse(stored, StoredStatus.NOTHING),
                player.sessions().events().stored());
    }

    /** A player is in the batch that is leaving. */
    public void sealed(Resident player) {
        player.sessions().seal();
        statuses(player).sealed = statusOf(player);
    }

    /** That batch has committed. */
    public void committed(Resident player) {
        StoredStatus before = statuses(player).stored;
        long eventsBefore = player.sessions().events().stored();
        player.sessions().commit();
        statuses(player).stored = statuses(player).sealed;
        if (eventsBefore != player.sessions().events().stored() || !hasOnlyAsked(player, before)) {
            tell(player);
        }
    }

    /**
     * Whether all the news is that goods have left with an ask. That waits for the answer, which is most likely a moment away,
     * or else for the client's next heartbeat. So a purchase shows as one change, and a refused one as none.
     */
    private static boolean hasOnlyAsked(Resident player, @Nullable StoredStatus before) {
        StoredStatus stored = statuses(player).stored;
        return !player.sessions().waiting().isEmpty()
                && player.runsHandlers()
                && before != null
                && stored != null
                && stored.revision() == player.activity.askedAtRevision
                && stored.revision() == before.revision() + 1
                && stored.state() == before.state();
    }

    /** A client has been welcomed. */
    void tellAll(Resident player) {
        open(player, StoredStatus.NOTHING, 0);
        tell(player);
    }

    private void open(Resident player, StoredStatus told, long sentEvent) {
        ConnectionRef connection = player.connection();
        if (connection != null) {
            Consumer<ServerFrame> client =
                    frame -> env.send(connection.gateway(), new PeerMessage.ToClient(connection.number(), frame));
            statuses(player).feeds = new Feeds(
                    player.sessions().generation(),
                    client,
                    new StatusFeed(
                            env, () -> player.epoch * SERIES_PER_EPOCH + ++statuses(player).lastSeries, client, told),
                    new EventFeed(player.sessions().events(), client, sentEvent));
        }
    }

    private void tell(Resident player) {
        Feeds feeds = feeds(player);
        StoredStatus stored = statuses(player).stored;
        // Until an upgraded player has a status, its events are not stored in their new form either.
        if (feeds != null && stored != null) {
            boolean wasUnderWay = feeds.status.isUnderWay();
            feeds.status.tell(stored);
            if (!wasUnderWay && feeds.status.isUnderWay()) {
                stayForParts(player);
            }
            releaseEvents(player, feeds, stored);
        }
    }

    private void stayForParts(Resident player) {
        player.activity.stayUntilMs = Math.max(player.activity.stayUntilMs, env.nowMs() + STAY_FOR_PARTS_MS);
    }

    private void releaseEvents(Resident player, Feeds feeds, StoredStatus stored) {
        long last = player.sessions().events().stored();
        if (feeds.status.hasSent(stored)) {
            feeds.events.release(last, env.nowMs());
            if (feeds.events.awaitsAck()) {
                env.reached(Branch.EVENTS_AWAITED_ACK, player.id);
            }
        } else {
            feeds.status.after(stored, EVENTS, () -> feeds.events.release(last, env.nowMs()));
        }
    }

    /** Sends an answer whose batch has committed. */
    public void answer(Resident player, ConnectionRef connection, ServerFrame.Answer answer) {
        if (!player.sessions().waiting().isEmpty()) {
            tell(player);
        }
        Feeds feeds = feeds(player);
        StoredStatus stored = statuses(player).stored;
        if (feeds == null
                || stored == null
                || feeds.status.hasSent(stored)
                || !connection.equals(player.connection())) {
            env.send(connection.gateway(), new PeerMessage.ToClient(connection.number(), answer));
        } else {
            feeds.status.after(stored, answer.sequence(), () -> feeds.client.accept(answer));
        }
    }

    public void ack(Resident player, ClientFrame.Ack ack) {
        boolean eventsMoved = player.sessions().events().acknowledge(ack.eventsSeen());
        if (eventsMoved) {
            pipeline.changed(player);
        }
        Feeds feeds = feeds(player);
        if (feeds == null) {
            return;
        }
        feeds.client.accept(new ServerFrame.Pong(env.content().version()));
        StoredStatus stored = statuses(player).stored;
        if (stored == null) {
            return;
        }
        long nowMs = env.nowMs();
        StatusFeed.Progress progress = feeds.status.acknowledge(ack, stored, feeds.events.charsUnderWay());
        if (progress == StatusFeed.Progress.TAKING_PARTS) {
            stayForParts(player);
        }
        releaseEvents(player, feeds, stored);
        boolean lacksStatus = progress == StatusFeed.Progress.STUCK;
        boolean lacksEvents =
                !eventsMoved && feeds.events.isStuck(ack.eventsSeen(), nowMs, feeds.status.charsUnderWay());
        if (eventsMoved) {
            feeds.events.acknowledged(nowMs);
        }
        if ((lacksStatus || lacksEvents) && player.sessions().resends().takeCatchUp(nowMs, env.limit(Limit.RETRY_MS))) {
            if (lacksStatus) {
                env.reached(Branch.STATUS_RESENT, player.id);
                feeds.status.resend(ack, stored);
            }
            if (lacksEvents) {
                env.reached(Branch.EVENTS_RESENT, player.id);
                feeds.events.resend(ack.eventsSeen(), nowMs);
            }
        }
    }

    private static Statuses statuses(Resident player) {
        return STATUSES.get(player, Statuses::new);
    }

    /** Null without a connection, and between a new one's attach and its welcome. */
    private static @Nullable Feeds feeds(Resident player) {
        Statuses statuses = statuses(player);
        if (statuses.feeds != null
                && (player.connection() == null
                        || statuses.feeds.generation != player.sessions().generation())) {
            statuses.feeds = null;
        }
        return statuses.feeds;
    }

    private static @Nullable StoredStatus statusOf(Resident player) {
        return player.state == null
                ? null
                : new StoredStatus(player.runtime.statusVersion, player.runtime.revision, player.told(), player.wallet);
    }
}
