package dev.seamline.testkit.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.api.Position;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** A row's {@code runtime} column. The checker reads it with records of its own, to share no mistake with the core. */
public record StoredRuntime(
        @Nullable Position position,
        List<Timer> timers,
        long expiresAtMs,
        @JsonProperty("seat") Player player,
        @Nullable Match match,
        List<Payload> unread,
        long statusVersion,
        Map<String, Component> components,
        Map<String, Item> items) {
    private static final ObjectReader READER = Json.LENIENT.readerFor(StoredRuntime.class);

    /** Where a match stands. */
    public record Match(String stage, @Nullable String reason, long deadlineMs) {}

    /** A pending timer. */
    public record Timer(
            long number, long dueMs, Body body, @Nullable Failure failure) {}

    /** A timer's record. */
    public record Body(String type, String json) {}

    /** A unique item's data. */
    public record Item(
            String type,
            int version,
            String json,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean locked) {}

    /** A component, and who is shown it. */
    public record Component(String visibility, JsonNode data) {}

    /** Why a timer is kept. */
    public record Failure(String reason) {}

    /** A player's sessions and events. */
    public record Player(long lastSession, List<Session> sessions, Events events) {
        public Player {
            sessions = Objects.requireNonNullElse(sessions, List.of());
            events = Objects.requireNonNullElse(events, new Events(0, 0));
        }
    }

    /** One session. */
    public record Session(long number, long floor, List<Receipt> receipts, long appliedInput) {
        public Session {
            receipts = Objects.requireNonNullElse(receipts, List.of());
        }
    }

    /** One action's stored answer. */
    public record Receipt(long sequence, Outcome outcome, String detail) {
        public Receipt {
            detail = Objects.requireNonNullElse(detail, "");
        }
    }

    /** The {@code unread} events end with number {@code last}. */
    public record Events(long last, long acked) {}

    public StoredRuntime {
        timers = Objects.requireNonNullElse(timers, List.of());
        player = Objects.requireNonNullElse(player, new Player(0, List.of(), new Events(0, 0)));
    }

    public static StoredRuntime of(EntityRow row) {
        return read(row.content().runtime());
    }

    static StoredRuntime read(String json) {
        return READER.readValue(json);
    }
}
