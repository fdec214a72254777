package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.core.model.ConnectionRef;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** A player's sessions and its connection. The annotated fields are stored, so they are fenced and travel with it. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ApiStatus.Internal
@JsonIgnoreProperties(value = "blank", allowGetters = true)
public final class PlayerSessions extends Extensible {
    /** Any session up to this one that is not in the list is forgotten, for good. */
    @JsonProperty
    private long lastSession;
    /** From the least to the most recently attached, which the connection belongs to. */
    @JsonProperty
    private List<Session> sessions = new ArrayList<>();
    /** Rises with each attach. */
    @JsonProperty
    private long generation;

    @JsonProperty("link")
    private @Nullable ConnectionRef connection;

    @JsonProperty
    private List<WaitingAction> waiting = new ArrayList<>();

    @JsonProperty
    private EventLog events = new EventLog();

    @JsonProperty
    private MoveCredit credit = new MoveCredit();

    private long heardMs;
    private InputPath inputPath = new InputPath();
    private Resends resends = new Resends();

    /** Whether no client has ever attached, and no event was ever sent. */
    public boolean isBlank() {
        return generation == 0 && events.isBlank();
    }

    public long generation() {
        return generation;
    }

    public @Nullable ConnectionRef connection() {
        return connection;
    }

    /** The session of the connection. */
    public Session session() {
        return sessions.get(sessions.size() - 1);
    }

    /** The session that attached last, if the game has ended it. */
    public @Nullable Session kicked() {
        return sessions.isEmpty() || session().kickedFor() == null ? null : session();
    }

    /** The actions that wait for their asks, in any session. */
    public List<WaitingAction> waiting() {
        return waiting;
    }

    public @Nullable WaitingAction waiting(Session session, long sequence) {
        for (int i = 0; i < waiting.size(); i++) {
            WaitingAction action = waiting.get(i);
            if (action.sequence() == sequence && action.session() == session.number()) {
                return action;
            }
        }
        return null;
    }

    public EventLog events() {
        return events;
    }

    public Resends resends() {
        return resends;
    }

    public MoveCredit credit() {
        return credit;
    }

    public InputPath inputPath() {
        return inputPath;
    }

    /** The session with this number or, for number 0, the one that an earlier try with this secret started. */
    public @Nullable Session find(long number, long secretDigest) {
        for (Session session : sessions) {
            if (number == 0 ? session.hasSecret(secretDigest) : session.number() == number) {
                return session;
            }
        }
        return null;
    }

    public Session start(long secretDigest) {
        return new Session(++lastSession, secretDigest);
    }

    public void attach(Session session, long attempt, ConnectionRef newConnection, long nowMs) {
        if (connection != null) {
            detach(nowMs);
        }
        sessions.remove(session);
        sessions.add(session);
        session.attach(attempt);
        connection = newConnection;
        generation++;
        heardMs = nowMs;
        inputPath = new InputPath();
        inputPath.heardMs = nowMs;
        resends = new Resends();
    }

    public void detach(long nowMs) {
        session().use(nowMs);
        connection = null;
    }

    public void heard(long nowMs) {
        heardMs = nowMs;
    }

    public long heardMs() {
        return heardMs;
    }

    /** Forgets the oldest sessions while they are too old, too many or too large. Returns whether any went. */
    public boolean forget(long usedBeforeMs, int maxSessions, int maxReceiptBytes) {
        boolean forgot = false;
        while (sessions.size() > (connection == null ? 0 : 1)
                && (sessions.get(0).usedMs() < usedBeforeMs
                        || sessions.size() > maxSessions
                        || (sessions.size() > 1 && receiptBytes() >= maxReceiptBytes))) {
            sessions.remove(0);
            forgot = true;
        }
        return forgot;
    }

    /** When the oldest session will have been unused for so long, if there is one. */
    public long expiryMs(int unusedMs) {
        return sessions.isEmpty() ? Long.MAX_VALUE : sessions.get(0).usedMs() + unusedMs;
    }

    public int receiptBytes() {
        int bytes = 0;
        for (Session session : sessions) {
            bytes += session.receiptBytes();
        }
        return bytes;
    }

    /** All that was read from a row is stored. */
    public void loaded() {

        seal();
        commit();
    }

    /** They are in a batch as they are now. */
    public void seal() {
        sessions.forEach(Session::seal);
        events.seal();
    }

    /** That batch has committed. */
    public void commit() {
        sessions.forEach(Session::commit);
        events.commit();
    }
}
