package dev.seamline.api.queue;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.EntityId;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.Visibility;
import dev.seamline.api.queue.Queues.Place;
import dev.seamline.api.queue.Queues.Stage;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A player's latest ticket, and where that is. Only that ticket can lead to a match. */
record QueuePlace(Player<?> player) {
    private static final int MAX_SETTLED = 32;
    private static final Place IDLE = new Place(Stage.IDLE, null, null, List.of(), null, null);

    /** @param settled the matches that have ended for it since it was called, as the end of one may be told before its start */
    @RecordName("Queues.Latest")
    record Latest(long ticket, List<EntityId> settled) {}

    static void define(PlayerRules<?> players) {
        players.component(IDLE, Visibility.OWNER).component(new Latest(Ticket.UNNUMBERED, List.of()));
    }

    Place shown() {
        return player.get(Place.class);
    }

    Stage stage() {
        return shown().stage();
    }

    String mode() {
        return requireNonNullElse(shown().mode(), "");
    }

    long ticket() {
        return player.get(Latest.class).ticket();
    }

    /** A join changes nothing until its reply, so the time tells two apart that wait at once. */
    long nextTicket() {
        return Math.max(ticket() + 1, player.now().toEpochMilli());
    }

    /** Whether it has joined nothing since 0.1.0, so that a ticket from then may be its own. */
    boolean isUnused() {
        return stage() == Stage.IDLE && ticket() == Ticket.UNNUMBERED;
    }

    boolean holds(long number, String ofMode) {
        return stage() != Stage.IDLE && ticket() == number && mode().equals(ofMode);
    }

    /** As {@link #holds}, but it first takes a ticket that is news to it: any message about one may overtake the line's reply. */
    boolean takes(long number, String ofMode) {
        if (isUnused() || (stage() == Stage.IDLE && number > ticket())) {
            await(number, ofMode);
        }
        return holds(number, ofMode);
    }

    /** Whether a ready check has its ticket, and so may start a match at any time. */
    boolean isInReadyCheck() {
        return shown().readyCheck() != null;
    }

    void await(long number, String ofMode) {
        player.put(new Latest(number, List.of()));
        player.put(new Place(Stage.WAITING, ofMode, null, List.of(), null, null));
    }

    void call(Queues.MatchFound found, @Nullable Instant acceptBy) {
        player.put(new Place(Stage.CALLED, mode(), found.readyCheck(), found.players(), acceptBy, null));
    }

    /** To another stage of the same ready check. */
    void advance(Stage next) {
        Place was = shown();
        player.put(new Place(next, was.mode(), was.readyCheck(), was.players(), was.acceptBy(), null));
    }

    void seat(EntityId match) {
        if (player.get(Latest.class).settled().contains(match)) {
            end();
        } else {
            player.put(new Place(Stage.PLAYING, mode(), null, shown().players(), null, match));
        }
    }

    /** It is out of a match. */
    void release(EntityId match) {
        if (match.equals(shown().match())) {
            end();
        } else if (isInReadyCheck()) {
            Stream<EntityId> settled = Stream.concat(Stream.of(match), player.get(Latest.class).settled().stream());
            player.put(new Latest(ticket(), settled.limit(MAX_SETTLED).toList()));
        }
    }

    void end() {
        player.put(IDLE);
        player.put(new Latest(ticket(), List.of()));
    }
}
