package dev.seamline.api.queue;

import dev.seamline.api.EntityId;
import dev.seamline.api.RecordName;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A player's note of its latest ticket. Only the ticket that it names can lead to a match.
 *
 * @param holder the ready check or the match, in the stages that have one
 * @param settled the matches that have ended for it since it accepted, as the end of one may be told before its start
 */
@RecordName("Queues.Place")
record QueuePlace(
        long ticket, String mode, Stage stage, @Nullable EntityId holder, List<EntityId> settled) {
    static final QueuePlace NONE = new QueuePlace(Ticket.UNNUMBERED, "", Stage.IDLE, null, List.of());

    private static final int MAX_SETTLED = 32;

    enum Stage {
        IDLE,
        WAITING,
        CALLED,
        ACCEPTED,
        /** It has accepted and then left. The match may have started in between. */
        LEAVING,
        PLAYING
    }

    static QueuePlace waiting(long ticket, String mode) {
        return new QueuePlace(ticket, mode, Stage.WAITING, null, List.of());
    }

    boolean holds(long number, String ofMode) {
        return stage != Stage.IDLE && ticket == number && mode.equals(ofMode);
    }

    boolean mayStart() {
        return stage == Stage.ACCEPTED || stage == Stage.LEAVING;
    }

    QueuePlace idle() {
        return new QueuePlace(ticket, "", Stage.IDLE, null, List.of());
    }

    QueuePlace at(Stage next, EntityId nextHolder) {
        return new QueuePlace(ticket, mode, next, nextHolder, settled);
    }

    QueuePlace withSettled(EntityId match) {
        return new QueuePlace(
                ticket,
                mode,
                stage,
                holder,
                Stream.concat(Stream.of(match), settled.stream())
                        .limit(MAX_SETTLED)
                        .toList());
    }
}
