package dev.seamline.core.engine.entity;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.State;
import dev.seamline.core.state.InputHistory;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.PlayerSessions;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Union;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entity that this node owns, for one epoch. It is plain data, which the node's parts change on the node's thread.
 * Whoever changes what is stored tells the pipeline. What only one class needs of it is in a {@link Slot}.
 */
public final class Resident {
    public final EntityId id;
    public final KindSpec kind;
    public final long epoch;
    public final @Nullable String handoff;
    public final RuntimeData runtime;
    public final CommitState commit = new CommitState();
    public final Activity activity = new Activity();
    final @Nullable Object[] slots = new Object[Slot.COUNT];

    /** Null if the entity has not come to life, or has ended. */
    public @Nullable State state;

    /** None while it has no state. */
    public ComponentSet components = ComponentSet.NONE;

    private Rope told = Leaf.NOTHING;

    /** Its row was written by another build, which would have told its client something else. */
    public boolean upgraded;

    public WalletState wallet = WalletState.EMPTY;
    public @Nullable Resident leader;
    public final List<Resident> followers = new ArrayList<>(0);

    /** The cell of an ephemeral entity. */
    public @Nullable Resident home;
    /** A cell's or a match's ephemeral entities. When it is loaded, this is null unless a handoff has brought them. */
    public @Nullable Ephemerals ephemerals;
    /** Kept for a player, in a game with combat. */
    public @Nullable InputHistory inputHistory;

    public Phase phase = Phase.ACTIVE;

    /** The last read of its inbox did not take in everything. */
    public boolean inboxBehind;

    /** A tick or an input has news for a player that has no body, and so gets no snapshot otherwise. */
    public boolean snapshotDue;

    /** Its node's, while it is among the {@link Residents}. */
    @Nullable
    Agenda agenda;

    public Resident(EntityId id, KindSpec kind, long epoch, @Nullable String handoff, RuntimeData runtime) {
        this.id = id;
        this.kind = kind;
        this.epoch = epoch;
        this.handoff = handoff;
        this.runtime = runtime;
    }

    /**
     * Has it and its group visited and sampled at the next tick, since something may have changed. Each handler run and
     * each change that is to be stored does so, and a resident that is not touched is not looked at until it is due.
     */
    public void touch() {
        Agenda due = keeper().agenda;
        if (due != null) {
            Resident first = groupLeader();
            due.touch(first);
            for (int i = 0; i < first.followers.size(); i++) {
                due.touch(first.followers.get(i));
            }
        }
    }

    /** A living player's state and components as its client is told them: the very same text until one of them changes. */
    public Rope told() {
        told = Union.of(requireNonNull(state).known(), components.forOwner(), told);
        return told;
    }

    /** Whether it, or its cell if it is ephemeral, is still among this node's residents. */
    public boolean isHere() {
        return keeper().agenda != null;
    }

    public boolean runsHandlers() {
        Phase now = keeper().phase;
        return now == Phase.ACTIVE || now == Phase.PREPARING;
    }

    /** The entity whose row and account stand for it: itself, or its cell if it is ephemeral. */
    public Resident keeper() {
        return home == null ? this : home;
    }

    public Ephemerals ephemerals() {
        if (ephemerals == null) {
            ephemerals = new Ephemerals(this);
        }
        return ephemerals;
    }

    /** Whether its kind hears of the loss of its ephemeral entities. */
    public boolean hasLossHook() {
        return kind.handler(Trigger.EPHEMERALS_LOST, kind.state()) != null;
    }

    /** Its leader or, if it has none, itself. */
    public Resident groupLeader() {
        return leader == null ? this : leader;
    }

    /** Itself and its followers. */
    public List<Resident> group() {
        List<Resident> group = new ArrayList<>(followers.size() + 1);
        group.add(this);
        group.addAll(followers);
        return group;
    }

    /** Puts the whole group into a phase. */
    public void enter(Phase next) {
        Invariant.check(leader == null, "a group changes phase as one");
        Invariant.check(phase != Phase.LEAVING, "an entity whose exit is in a batch never runs here again");
        phase = next;
        followers.forEach(follower -> follower.phase = next);
    }

    public @Nullable Position position() {
        return groupLeader().runtime.position;
    }

    public boolean isPlayer() {
        return kind.role() == Role.PLAYER;
    }

    /** A player's sessions. */
    public PlayerSessions sessions() {
        if (runtime.sessions == null) {
            runtime.sessions = new PlayerSessions();
        }
        return runtime.sessions;
    }

    public @Nullable ConnectionRef connection() {
        return runtime.sessions == null ? null : runtime.sessions.connection();
    }

    /** Whether it takes part in the world: it lives, is no match whose play is over, and is not a logged-out player or its pet. */
    public boolean isPresent() {
        return state != null
                && (runtime.match == null || runtime.match.stage() == MatchStatus.Stage.PLAYING)
                && (!groupLeader().isPlayer() || groupLeader().connection() != null);
    }
}
