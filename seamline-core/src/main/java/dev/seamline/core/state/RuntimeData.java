package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.model.Stored;
import dev.seamline.core.record.ComponentData;
import dev.seamline.protocol.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;

/** What Seamline keeps for an entity beside its state and its goods: the {@code runtime} column. */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
@ApiStatus.Internal
public final class RuntimeData extends Extensible {
    private static final ObjectReader READER = Json.LENIENT.readerFor(RuntimeData.class);

    /** Counts the stored changes of the state and the wallet, for revision guards. */
    @JsonProperty
    public long revision;

    @JsonProperty
    public @Nullable Position position;

    /** The version of a player's row at the last change of its state or its wallet, by which its client knows them. */
    @JsonProperty
    public long statusVersion;

    /** The heading, as in {@link dev.seamline.protocol.Body}. */
    @JsonProperty
    public int turn;

    @JsonProperty
    public long life;

    /** As in {@link dev.seamline.protocol.Body}. */
    @JsonProperty
    public long jumpTick;

    /** The contacts that have landed, each with the time until which it may be repeated. The map is replaced, never changed. */
    @JsonProperty
    public Map<Long, Long> contacts = Map.of();

    /** A named hit that was made by this time may repeat a contact that is forgotten. */
    @JsonProperty
    public long contactsForgottenMs;

    /** Set only while a handoff's row is written or read. */
    @JsonProperty("baggage")
    public @Nullable HandoffState handoffState;

    @JsonProperty
    public TimerQueue timers = TimerQueue.EMPTY;

    @JsonProperty
    public long lastTimer;

    /** By their records' names, until they are read from its row. */
    @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
    public Map<String, ComponentData> components = Map.of();

    /** The newest version of the content that its handlers have read. A node that lags behind it does not run it yet. */
    @JsonProperty
    public long content;

    /** Set for a match. */
    @JsonProperty
    public @Nullable MatchStatus match;

    /** How many steps a recorded match has made, and their digest. */
    @JsonProperty
    public long steps;

    @JsonProperty
    public long stepsDigest;

    /** For a body in a match's space, where it was before. */
    @JsonProperty
    public @Nullable Position cameFrom;

    /** The match that was last told that this player is in its space. */
    @JsonProperty
    public @Nullable EntityId attending;

    /** A player's unacknowledged events, only while its row is read. */
    @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
    private List<Stored> unread = List.of();

    /** The data of the unique items in its wallet, until that is read from its row. */
    @JsonProperty
    public Map<String, StoredItem> items = Map.of();

    /** Its last owner lacked some of its state's fields or its components, and told its client only the rest. */
    @JsonProperty
    public boolean toldInPart;

    /** Set once the entity has despawned. */
    @JsonProperty
    public @Nullable EntityId heir;

    /** When a tombstone or a settled match gives up its row; otherwise 0. */
    @JsonProperty
    public long expiresAtMs;

    /** Set for a player. */
    @JsonProperty("seat")
    public @Nullable PlayerSessions sessions;

    /** Throws if it is no runtime data. */
    public static RuntimeData read(String json) {
        RuntimeData runtime = Objects.requireNonNull(READER.readValue(json), "runtime");
        if (runtime.sessions != null) {
            runtime.sessions.events().restore(runtime.unread);
        }
        runtime.unread = List.of();
        return runtime;
    }

    /** All but the match, the components, the timers, the events and the items, which a row has after it. Its fields change in place, so it is made anew. */
    public String jsonWithoutBulk() {
        TimerQueue all = timers;
        MatchStatus status = match;
        timers = TimerQueue.EMPTY;
        match = null;
        try {
            return Json.write(this);
        } finally {
            timers = all;
            match = status;
        }
    }
}
