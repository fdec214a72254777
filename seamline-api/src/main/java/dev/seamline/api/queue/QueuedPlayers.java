package dev.seamline.api.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.Delivery;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.MatchLeft;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.api.queue.QueuePlace.Stage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The player's side of the queues. It alone knows where it is and what it has joined, so it decides whether it can play. */
record QueuedPlayers(Map<String, Queues.Mode> modes) {

    <S extends Record> void define(Rules rules, PlayerRules<S> players) {
        players.component(QueuePlace.NONE);
        players.onAction(Queues.JoinQueue.class, this::join)
                .onAction(Queues.LeaveQueue.class, this::leave)
                .onAction(Queues.AcceptMatch.class, QueuedPlayers::accept)
                .onDisconnect(me -> withdraw(me, Reasons.LOGGED_OUT))
                .onMessage(ReadyChecks.Called.class, QueuedPlayers::called)
                .onMessage(ReadyChecks.Seated.class, QueuedPlayers::seated)
                .onMessage(
                        Ticket.Refunded.class,
                        (me, refunded) -> end(me, refunded.ticket(), refunded.mode(), refunded.reason()))
                .onMessage(Ticket.Kept.class, this::waitOn)
                .onMessage(MatchSettled.class, (me, settled) -> release(me, settled.match()))
                .onMessage(MatchLeft.class, (me, left) -> release(me, left.match()))
                .onMessage(Queues.QueueWaiting.class, (me, waiting) -> me.emit(waiting))
                .onReturned(WaitingLine.Enqueue.class, QueuedPlayers::turnedAway)
                // A store of 0.1.0 may hold these four as messages.
                .onReturned(
                        Queues.JoinQueue.class,
                        (me, join, delivery) -> me.emit(new Queues.QueueLeft(
                                join.mode(), "The queue is full, or the player is in it already.")))
                .onMessage(Queues.MatchFound.class, (me, found) -> me.emit(found))
                .onMessage(Queues.MatchStarted.class, (me, started) -> me.emit(started))
                .onMessage(Queues.QueueLeft.class, (me, left) -> me.emit(left));
    }

    private void join(Player<?> me, Queues.JoinQueue join) {
        me.require(modes.containsKey(join.mode()), "There is no such mode.");
        Queues.Mode mode = requireNonNull(modes.get(join.mode()));
        QueuePlace place = placeOf(me);
        me.require(place.stage() != Stage.PLAYING && !me.isInMatchSpace(), Reasons.IN_MATCH);
        me.require(place.stage() == Stage.IDLE, "The player is in the queue for " + place.mode() + " already.");
        for (EntityId member : join.with()) {
            InvalidValueException.requirePresent("A member of the party", member);
            me.require(member.kind().equals(EntityId.PLAYER), "Only players can be in a party.");
        }
        List<EntityId> party = Stream.concat(Stream.of(me.id()), join.with().stream())
                .distinct()
                .sorted()
                .toList();
        me.require(party.size() <= mode.size(), "The party is larger than a match.");
        enqueue(me, mode.name(), Ticket.Party.of(party), null, mode.fee());
    }

    private static void enqueue(Player<?> me, String mode, Ticket.Party party, @Nullable Ticket kept, Goods fee) {
        long ticket = placeOf(me).ticket() + 1;
        me.put(QueuePlace.waiting(ticket, mode));
        me.send(lineOf(me, mode), new WaitingLine.Enqueue(ticket, party, kept), fee);
    }

    private static void turnedAway(Player<?> me, WaitingLine.Enqueue enqueue, Delivery delivery) {
        String mode = delivery.sender().name();
        end(me, enqueue.ticket(), mode, delivery.reason());
        if (enqueue.kept() != null) {
            // The line still holds the fee, and gives it back once the player has rejected this.
            me.send(delivery.sender(), new Ticket.Kept(enqueue.kept(), mode, delivery.reason()));
        }
    }

    private void leave(Player<?> me, Queues.LeaveQueue leave) {
        QueuePlace place = placeOf(me);
        if (place.holds(place.ticket(), leave.mode())) {
            withdraw(me, Reasons.LEFT);
        } else {
            me.require(modes.containsKey(leave.mode()), "There is no such mode.");
            me.send(lineOf(me, leave.mode()), new Ticket.Withdraw(Ticket.UNNUMBERED, Reasons.LEFT));
        }
    }

    /** A withdrawal that misses its ticket on the way to a ready check does no harm: the call is then rejected. */
    private static void withdraw(Player<?> me, String reason) {
        QueuePlace place = placeOf(me);
        if (place.stage() == Stage.IDLE || place.stage() == Stage.PLAYING) {
            return;
        }
        EntityId holder = requireNonNullElse(place.holder(), lineOf(me, place.mode()));
        me.send(holder, new Ticket.Withdraw(place.ticket(), reason));
        me.put(place.mayStart() ? place.at(Stage.LEAVING, holder) : place.idle());
    }

    private static void called(Player<?> me, ReadyChecks.Called called) {
        Queues.MatchFound found = called.found();
        QueuePlace place = placeFor(me, called.ticket(), found.mode());
        me.require(me.isOnline(), Reasons.LOGGED_OUT);
        me.require(place.holds(called.ticket(), found.mode()) && place.stage() == Stage.WAITING, Reasons.LEFT);
        me.require(!me.isInMatchSpace(), Reasons.IN_MATCH);
        me.put(place.at(Stage.CALLED, found.readyCheck()));
        me.emit(found);
    }

    private static void accept(Player<?> me, Queues.AcceptMatch accept) {
        EntityId check = accept.readyCheck();
        InvalidValueException.requirePresent("The ready check", check);
        me.require(check.kind().equals(ReadyChecks.ReadyCheck.class.getSimpleName()), "That is not a ready check.");
        me.require(!me.isInMatchSpace(), Reasons.IN_MATCH);
        // A player with no note may have been called by 0.1.0.
        QueuePlace place = placeOf(me);
        if (!place.equals(QueuePlace.NONE)) {
            me.require(
                    check.equals(place.holder()) && place.stage() != Stage.LEAVING,
                    "The player is not in that ready check.");
            me.put(place.at(Stage.ACCEPTED, check));
        }
        me.send(check, accept);
    }

    private static void seated(Player<?> me, ReadyChecks.Seated seated) {
        Queues.MatchStarted started = seated.started();
        QueuePlace place = placeOf(me);
        if (place.holds(seated.ticket(), started.mode())) {
            me.put(place.settled().contains(started.match()) ? place.idle() : place.at(Stage.PLAYING, started.match()));
        }
        me.emit(started);
    }

    private static void release(Player<?> me, EntityId match) {
        QueuePlace place = placeOf(me);
        if (match.equals(place.holder())) {
            me.put(place.idle());
        } else if (place.mayStart()) {
            me.put(place.withSettled(match));
        }
    }

    private void waitOn(Player<?> me, Ticket.Kept kept) {
        Ticket ticket = kept.ticket();
        QueuePlace place = placeFor(me, ticket.number(), kept.mode());
        me.require(me.isOnline(), Reasons.LOGGED_OUT);
        me.require(place.holds(ticket.number(), kept.mode()) && place.stage() != Stage.LEAVING, Reasons.LEFT);
        me.require(modes.containsKey(kept.mode()), Reasons.MODE_CLOSED);
        enqueue(me, kept.mode(), ticket.party(), ticket, Goods.NONE);
        me.emit(new Queues.QueueWaiting(kept.mode(), kept.reason()));
    }

    private static void end(Player<?> me, long ticket, String mode, String reason) {
        QueuePlace place = placeOf(me);
        if (place.holds(ticket, mode)) {
            me.put(place.idle());
        }
        me.emit(new Queues.QueueLeft(mode, reason));
    }

    private static QueuePlace placeOf(Player<?> me) {
        return me.get(QueuePlace.class);
    }

    /** A player with no note has joined nothing since 0.1.0, so a ticket from then is its own. */
    private static QueuePlace placeFor(Player<?> me, long ticket, String mode) {
        QueuePlace place = placeOf(me);
        return ticket == Ticket.UNNUMBERED && place.equals(QueuePlace.NONE) ? QueuePlace.waiting(ticket, mode) : place;
    }

    private static EntityId lineOf(Player<?> me, String mode) {
        return me.named(WaitingLine.MatchQueue.class, mode);
    }
}
