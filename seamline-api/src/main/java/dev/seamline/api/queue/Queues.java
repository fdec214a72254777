package dev.seamline.api.queue;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.DefinitionException;
import dev.seamline.api.EntityId;
import dev.seamline.api.EntityId.Names;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The actions, the events and the component of match queues. A fee is held from joining until the match ends, or is given back. A player is in
 * one queue, ready check or match at a time, and leaves the first two when it logs out.
 */
public final class Queues {
    /**
     * One queue.
     *
     * @param size the players in a match
     * @param fee what each pays
     * @param readyTime how long they have to accept a match
     * @param match makes the first state of a match from its parties, in the order in which they were complete
     */
    public record Mode(
            String name, int size, Goods fee, Duration readyTime, Function<List<List<EntityId>>, Record> match) {
        public Mode {
            Names.check("A mode's name", name);
            DefinitionException.unless(size >= 1, "The mode " + name + " has size " + size + ". Make it 1 or more.");
            DefinitionException.unless(
                    readyTime.compareTo(Duration.ZERO) > 0 && readyTime.toDays() < 1,
                    "The mode " + name + " has a ready time of " + readyTime + ". Make it positive, and under a day.");
        }
    }

    /**
     * An action: pays the fee and waits. A party waits until each member has joined naming the others, and is never split.
     *
     * @param with the other members of the party; empty to play alone
     */
    public record JoinQueue(
            String mode,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<EntityId> with) {
        public JoinQueue {
            with = Objects.requireNonNullElse(with, List.of());
        }
    }

    /** An action: leaves the queue or its ready check with the fee, unless the match has started. */
    public record LeaveQueue(String mode) {}

    /** An event: the players must each answer with {@link AcceptMatch}. */
    public record MatchFound(EntityId readyCheck, String mode, List<EntityId> players) {}

    /** An action: the player is ready. */
    public record AcceptMatch(EntityId readyCheck) {}

    /** An event: all have accepted. */
    public record MatchStarted(EntityId match, String mode) {}

    /** An event: a ready check has failed, or a member of the party has left, and the player keeps its place in line. */
    public record QueueWaiting(String mode, String reason) {}

    /** An event: the player is not waiting any more, and its fee is on its way back. */
    public record QueueLeft(String mode, String reason) {}

    /** How far a player is on its way to a match. */
    public enum Stage {
        IDLE,
        WAITING,
        /** It is in a ready check, and has yet to accept. */
        CALLED,
        ACCEPTED,
        /** It has left a ready check, or logged out of one, and waits for its fee. After a logout the match may yet start. */
        LEAVING,
        PLAYING
    }

    /**
     * A component that the player's client is shown. Each field is null or empty in the stages that have no such thing.
     *
     * @param players those of its ready check, and then of its match
     * @param acceptBy when the ready check ends
     */
    @RecordName("Queues.Place")
    public record Place(
            Stage stage,
            @Nullable String mode,
            @Nullable EntityId readyCheck,
            List<EntityId> players,
            @Nullable Instant acceptBy,
            @Nullable EntityId match) {}

    private Queues() {}

    /** Adds queues to a game. */
    public static <S extends Record> void define(Rules rules, PlayerRules<S> players, Mode... modes) {
        Map<String, Mode> byName = new HashMap<>();
        for (Mode mode : modes) {
            DefinitionException.unless(
                    byName.put(mode.name(), mode) == null, "Two modes are named " + mode.name() + ". Rename one.");
        }
        WaitingLine.define(rules, byName);
        ReadyChecks.define(rules, byName);
        new QueuedPlayers(byName).define(players);
    }
}
