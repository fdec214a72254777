package dev.seamline.api.queue;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entity of one mode's queue. */
final class WaitingLine {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    /** A line that nobody joins or leaves still notices within this time that a build has dropped its mode. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    /** The groups that one handler seats, and the tickets that it finds expired, so that it stays within its effects. */
    private static final int AT_ONCE = 32;

    record MatchQueue(List<Ticket> tickets) {}

    record QueueSweep() {}

    /**
     * Puts its sender in line. A join asks it, with the fee. One who keeps its place sends it, as the line holds that fee.
     *
     * @param kept the ticket, from before a ready check, whose place and fee it takes over
     */
    @RecordName("Queues.Enqueue")
    record Enqueue(
            long ticket, Ticket.Party party, @Nullable Ticket kept) {}

    private final Entity<MatchQueue> queue;
    private final String modeName;
    private final Queues.@Nullable Mode mode;

    /** Oldest first. */
    private final List<Ticket> tickets;

    /** The ticket of a join that is being decided. It is refused, where another would be dismissed. */
    private @Nullable Ticket asked;

    private WaitingLine(Entity<MatchQueue> queue, Map<String, Queues.Mode> modes) {
        this.queue = queue;
        modeName = queue.id().name();
        mode = modes.get(modeName);
        tickets = new ArrayList<>(queue.state().tickets());
    }

    static void define(Rules rules, Map<String, Queues.Mode> modes) {
        rules.named(MatchQueue.class, id -> new MatchQueue(List.of()))
                .onAsk(
                        Enqueue.class,
                        (queue, enqueue, delivery) -> new WaitingLine(queue, modes).join(enqueue, delivery))
                .onAsk(
                        Queues.LeaveQueue.class,
                        (queue, leave, delivery) -> new WaitingLine(queue, modes)
                                .leave(Ticket.ofAsker(queue, queue.state().tickets(), delivery.sender())))
                .onAsk(
                        Ticket.Withdraw.class,
                        (queue, withdraw, delivery) -> withdraw.findIn(
                                        queue.state().tickets(), delivery.sender())
                                .ifPresentOrElse(
                                        gone -> new WaitingLine(queue, modes).leave(gone),
                                        () -> queue.reply(new ReadyChecks.Excused())))
                .onMessage(
                        Enqueue.class,
                        (queue, enqueue, delivery) -> new WaitingLine(queue, modes).add(enqueue, delivery))
                .onMessage(
                        Ticket.Withdraw.class,
                        (queue, withdraw, delivery) -> new WaitingLine(queue, modes).withdraw(withdraw, delivery))
                .onMessage(
                        Ticket.Kept.class,
                        (queue, kept) -> queue.send(kept.ticket().player(), kept))
                .onReturned(
                        Ticket.Kept.class,
                        (queue, kept, delivery) -> kept.ticket().refund(queue, kept.mode(), delivery.reason()))
                .onTimer(QueueSweep.class, (queue, sweep) -> new WaitingLine(queue, modes).advance())
                // A store of 0.1.0 may hold these two as messages.
                .onMessage(
                        Queues.JoinQueue.class,
                        (queue, join, delivery) -> new WaitingLine(queue, modes)
                                .add(new Enqueue(Ticket.UNNUMBERED, Ticket.Party.of(join.with()), null), delivery))
                .onMessage(
                        Queues.LeaveQueue.class,
                        (queue, leave, delivery) -> new WaitingLine(queue, modes)
                                .withdraw(new Ticket.Withdraw(Ticket.UNNUMBERED, Reasons.LEFT), delivery));
    }

    private void join(Enqueue enqueue, Delivery delivery) {
        asked = new Ticket(delivery.sender(), enqueue.party(), delivery.goods(), queue.now(), enqueue.ticket());
        add(asked);
        queue.reply(new Ticket.Issued(enqueue.ticket(), modeName));
    }

    private void add(Enqueue enqueue, Delivery delivery) {
        Ticket kept = enqueue.kept();
        Instant since = kept == null ? queue.now() : kept.since();
        Goods fee = kept == null ? delivery.goods() : kept.fee();
        add(new Ticket(delivery.sender(), enqueue.party(), fee, since, enqueue.ticket()));
    }

    private void add(Ticket added) {
        Ticket other = tickets.stream()
                .filter(ticket -> ticket.player().equals(added.player()))
                .findFirst()
                .orElse(null);
        tickets.add(added);
        if (other != null) {
            // Messages have no order, so a player's next ticket may be here before the withdrawal of its last.
            dismiss(other.number() < added.number() ? other : added, Reasons.LEFT);
        }
        tickets.sort(Comparator.comparing(Ticket::since));
        advance();
    }

    private void leave(Ticket gone) {
        tickets.remove(gone);
        gone.replyLeft(queue, modeName);
        tellParty(gone);
        advance();
    }

    private void withdraw(Ticket.Withdraw withdraw, Delivery delivery) {
        withdraw.findIn(tickets, delivery.sender()).ifPresent(gone -> {
            dismiss(gone, withdraw.reason());
            tellParty(gone);
        });
        advance();
    }

    private void tellParty(Ticket gone) {
        for (Ticket ticket : tickets) {
            if (ticket.party().equals(gone.party())) {
                queue.send(ticket.player(), new Queues.QueueWaiting(modeName, Reasons.PARTY_INCOMPLETE));
            }
        }
    }

    /** Seats the groups that are full, lets go of those who cannot wait on, and stores the rest. */
    private void advance() {
        if (mode != null) {
            seatFullGroups(mode);
        }
        for (int i = 0; i < AT_ONCE && !tickets.isEmpty() && timeLeft().isZero(); i++) {
            dismiss(tickets.get(0), mode == null ? Reasons.MODE_CLOSED : Reasons.WAITED_TOO_LONG);
        }
        while (!tickets.isEmpty() && !queue.fits(new MatchQueue(tickets))) {
            dismiss(leastDeserving(), Reasons.QUEUE_FULL);
        }
        queue.set(new MatchQueue(tickets));
        queue.cancel(QueueSweep.class);
        if (!tickets.isEmpty()) {
            queue.after(Collections.min(List.of(timeLeft(), LONGEST_REST)), new QueueSweep());
        }
    }

    /** How long the oldest ticket may still wait. */
    private Duration timeLeft() {
        Duration left = Duration.between(queue.now(), tickets.get(0).since().plus(LONGEST_WAIT));
        return mode == null || left.isNegative() ? Duration.ZERO : left;
    }

    /** The latest ticket of an incomplete party if there is one, so that such parties cannot shut out those who could play. */
    private Ticket leastDeserving() {
        Set<Ticket> complete = completeParties().stream().flatMap(List::stream).collect(Collectors.toSet());
        return tickets.stream()
                .filter(ticket -> !complete.contains(ticket))
                .reduce((earlier, later) -> later)
                .orElse(tickets.get(tickets.size() - 1));
    }

    private void seatFullGroups(Queues.Mode open) {
        for (int i = 0; i < AT_ONCE; i++) {
            List<Ticket> seated = fill(completeParties(), open.size()).stream()
                    .flatMap(List::stream)
                    .toList();
            if (seated.isEmpty()) {
                return;
            }
            tickets.removeAll(seated);
            EntityId check = queue.spawn(new ReadyChecks.ReadyCheck(
                    modeName, seated, List.of(), queue.now().plus(open.readyTime()), null));
            queue.award(check, seated.stream().map(Ticket::fee).reduce(Goods.NONE, Goods::and));
        }
    }

    private List<List<Ticket>> completeParties() {
        Map<Ticket.Party, List<Ticket>> byParty = new LinkedHashMap<>();
        tickets.forEach(ticket -> byParty.computeIfAbsent(ticket.party(), any -> new ArrayList<>())
                .add(ticket));
        return byParty.values().stream()
                .filter(members -> members.size() == members.get(0).party().size())
                .toList();
    }

    /** The earliest parties that together have exactly this many players, or none. */
    private static List<List<Ticket>> fill(List<List<Ticket>> parties, int size) {
        Map<Integer, List<List<Ticket>>> byCount = new TreeMap<>(Map.of(0, List.of()));
        for (List<Ticket> party : parties) {
            new TreeMap<>(byCount).forEach((count, group) -> {
                if (count + party.size() <= size) {
                    byCount.putIfAbsent(
                            count + party.size(),
                            Stream.concat(group.stream(), Stream.of(party)).toList());
                }
            });
        }
        return byCount.getOrDefault(size, List.of());
    }

    private void dismiss(Ticket ticket, String reason) {
        queue.require(!ticket.equals(asked), reason);
        tickets.remove(ticket);
        ticket.refund(queue, modeName, reason);
    }
}
