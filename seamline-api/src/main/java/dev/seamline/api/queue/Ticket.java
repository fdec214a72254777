package dev.seamline.api.queue;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.RecordName;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * One stay of one player in a line and then a ready check. Its holder ends it with one message to the player: {@link
 * Refunded}, {@link Kept} or {@link ReadyChecks.Seated}.
 *
 * @param since orders the line
 * @param number rises with each ticket of the player, so that a late message about an earlier one changes nothing
 */
record Ticket(EntityId player, Party party, Goods fee, Instant since, long number) {
    /** The number of a ticket that 0.1.0 stored. Its player knows nothing of it. */
    static final long UNNUMBERED = 0;

    /** A digest of the members that a player named. A list would let a few clients fill the queue with made-up names. */
    record Party(UUID digest, int size) {
        static Party of(List<EntityId> members) {
            String names = members.stream().map(EntityId::text).collect(Collectors.joining("\0"));
            return new Party(UUID.nameUUIDFromBytes(names.getBytes(StandardCharsets.UTF_8)), members.size());
        }
    }

    /** The line's reply to a join. */
    @RecordName("Queues.Issued")
    record Issued(long ticket, String mode) {}

    /** From a player to a line or a ready check: it gives up a ticket. */
    @RecordName("Queues.Withdraw")
    record Withdraw(long ticket, String reason) {
        Optional<Ticket> findIn(List<Ticket> tickets, EntityId sender) {
            return tickets.stream()
                    .filter(each -> each.number() == ticket && each.player().equals(sender))
                    .findFirst();
        }
    }

    /** To a player: the ticket has ended, and its fee is back. */
    @RecordName("Queues.Refunded")
    record Refunded(long ticket, String mode, String reason) {}

    /**
     * A ready check has failed, and the ticket's place is kept. This goes to the line with the fee, which waits there, since
     * the player's bag may be full. It then goes on to the player, who joins again or rejects it.
     */
    @RecordName("Queues.Kept")
    record Kept(Ticket ticket, String mode, String reason) {}

    /** Gives the fee back in the reply to the player's own {@link Queues.LeaveQueue}. */
    void replyLeft(Entity<?> holder, String mode) {
        holder.reply(new Refunded(number, mode, Reasons.LEFT), fee);
    }

    /** The ticket of the player who asks. Rejects if it has none. */
    static Ticket ofAsker(Entity<?> holder, List<Ticket> tickets, EntityId asker) {
        Optional<Ticket> found =
                tickets.stream().filter(each -> each.player().equals(asker)).findFirst();
        holder.require(found.isPresent(), "The player is not in that queue.");
        return found.orElseThrow();
    }

    void refund(Entity<?> holder, String mode, String reason) {
        holder.award(player, fee);
        holder.send(player, new Refunded(number, mode, reason));
    }
}
