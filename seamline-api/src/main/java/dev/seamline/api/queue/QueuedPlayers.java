package dev.seamline.api.queue;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Delivery;
import dev.seamline.api.EntityId;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.MatchLeft;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.queue.Queues.Stage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The player's side of the queues. It alone knows where it is and what it has joined, so it decides whether it can play. */
record QueuedPlayers(Map<String, Queues.Mode> modes) {
    <S extends Record> void define(PlayerRules<S> players) {
        QueuePlace.define(players);
        // A second join must find the place that the first has taken.
        players.action(Queues.JoinQueue.class).inSequence().run(this::join);
        players.onAction(Queues.LeaveQueue.class, this::leave)
                .onAction(Queues.AcceptMatch.class, QueuedPlayers::accept)
                .onDisconnect(me -> withdraw(me, Reasons.LOGGED_OUT))
                .onReply(Ticket.Issued.class, QueuedPlayers::joined)
                .onReply(ReadyChecks.Accepted.class, (me, accepted, delivery) -> {
                    QueuePlace place = new QueuePlace(me);
                    if (place.stage() == Stage.CALLED
                            && delivery.sender().equals(place.shown().readyCheck())) {
                        place.advance(Stage.ACCEPTED);
                    }
                })
                .onReply(ReadyChecks.Excused.class, (me, excused) -> withdraw(me, Reasons.LEFT))
                .onReply(Ticket.Refunded.class, QueuedPlayers::end)
                .onMessage(ReadyChecks.Called.class, QueuedPlayers::called)
                .onMessage(ReadyChecks.Seated.class, QueuedPlayers::seated)
                .onMessage(Ticket.Refunded.class, QueuedPlayers::end)
                .onMessage(Ticket.Kept.class, this::waitOn)
                .onMessage(MatchSettled.class, (me, settled) -> new QueuePlace(me).release(settled.match()))
                .onMessage(MatchLeft.class, (me, left) -> new QueuePlace(me).release(left.match()))
                .onMessage(Queues.QueueWaiting.class, (me, waiting) -> me.emit(waiting))
                .onReturned(WaitingLine.Enqueue.class, QueuedPlayers::turnedAway)
                .onReturned(Queues.AcceptMatch.class, (me, accept, delivery) -> requireReadyCheck(me, delivery))
                .onReturned(Queues.LeaveQueue.class, (me, leave, delivery) -> requireReadyCheck(me, delivery))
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
        QueuePlace place = new QueuePlace(me);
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
        WaitingLine.Enqueue enqueue = new WaitingLine.Enqueue(place.nextTicket(), Ticket.Party.of(party), null);
        me.ask(lineOf(me, mode.name()), enqueue, mode.fee());
    }

    private static void joined(Player<?> me, Ticket.Issued issued) {
        QueuePlace place = new QueuePlace(me);
        if (!place.takes(issued.ticket(), issued.mode())) {
            // Unless it has ended already, another session of the player has joined at the same time.
            me.send(lineOf(me, issued.mode()), new Ticket.Withdraw(issued.ticket(), Reasons.LEFT));
        } else if (!me.isOnline()) {
            withdraw(me, Reasons.LOGGED_OUT);
        }
    }

    private static void turnedAway(Player<?> me, WaitingLine.Enqueue enqueue, Delivery delivery) {
        String mode = delivery.sender().name();
        end(me, new Ticket.Refunded(enqueue.ticket(), mode, delivery.reason()));
        if (enqueue.kept() != null) {
            // The line still holds the fee, and gives it back once the player has rejected this.
            me.send(delivery.sender(), new Ticket.Kept(enqueue.kept(), mode, delivery.reason()));
        }
    }

    /** Words the refusal of an ask that has found nobody. A line is always there, so it was for a ready check. */
    private static void requireReadyCheck(Player<?> me, Delivery returned) {
        me.require(returned.cause() != ReturnCause.NO_RECEIVER, Reasons.CHECK_OVER);
    }

    private void leave(Player<?> me, Queues.LeaveQueue leave) {
        QueuePlace place = new QueuePlace(me);
        if (!place.holds(place.ticket(), leave.mode())) {
            me.require(modes.containsKey(leave.mode()), "There is no such mode.");
            // Only the line knows of a join that is not answered yet, or is from 0.1.0.
            me.ask(lineOf(me, leave.mode()), leave);
        } else if (place.isInReadyCheck()) {
            me.ask(requireNonNull(place.shown().readyCheck()), leave);
        } else {
            me.require(place.stage() != Stage.PLAYING, Reasons.IN_MATCH);
            // Asked, so that the answer brings the fee, which the player may need for its next join.
            me.ask(lineOf(me, leave.mode()), new Ticket.Withdraw(place.ticket(), Reasons.LEFT));
        }
    }

    /** A withdrawal that misses its ticket on the way to a ready check does no harm: the call is then rejected. */
    private static void withdraw(Player<?> me, String reason) {
        QueuePlace place = new QueuePlace(me);
        if (place.isInReadyCheck()) {
            me.send(requireNonNull(place.shown().readyCheck()), new Ticket.Withdraw(place.ticket(), reason));
            place.advance(Stage.LEAVING);
        } else if (place.stage() == Stage.WAITING) {
            me.send(lineOf(me, place.mode()), new Ticket.Withdraw(place.ticket(), reason));
            place.end();
        }
    }

    private static void called(Player<?> me, ReadyChecks.Called called) {
        Queues.MatchFound found = called.found();
        QueuePlace place = new QueuePlace(me);
        me.require(me.isOnline(), Reasons.LOGGED_OUT);
        me.require(place.takes(called.ticket(), found.mode()) && place.stage() == Stage.WAITING, Reasons.LEFT);
        me.require(!me.isInMatchSpace(), Reasons.IN_MATCH);
        place.call(found, called.acceptBy());
        me.emit(found);
    }

    private static void accept(Player<?> me, Queues.AcceptMatch accept) {
        EntityId check = accept.readyCheck();
        InvalidValueException.requirePresent("The ready check", check);
        me.require(check.kind().equals(ReadyChecks.ReadyCheck.class.getSimpleName()), "That is not a ready check.");
        me.require(!me.isInMatchSpace(), Reasons.IN_MATCH);
        QueuePlace place = new QueuePlace(me);
        me.require(
                place.isUnused() || (check.equals(place.shown().readyCheck()) && place.stage() != Stage.LEAVING),
                "The player is not in that ready check.");
        me.ask(check, accept);
    }

    private static void seated(Player<?> me, ReadyChecks.Seated seated) {
        QueuePlace place = new QueuePlace(me);
        if (place.holds(seated.ticket(), seated.started().mode())) {
            place.seat(seated.started().match());
        }
        me.emit(seated.started());
    }

    private void waitOn(Player<?> me, Ticket.Kept kept) {
        Ticket ticket = kept.ticket();
        QueuePlace place = new QueuePlace(me);
        me.require(me.isOnline(), Reasons.LOGGED_OUT);
        me.require(place.takes(ticket.number(), kept.mode()) && place.stage() != Stage.LEAVING, Reasons.LEFT);
        me.require(modes.containsKey(kept.mode()), Reasons.MODE_CLOSED);
        place.await(place.nextTicket(), kept.mode());
        me.send(lineOf(me, kept.mode()), new WaitingLine.Enqueue(place.ticket(), ticket.party(), ticket));
        me.emit(new Queues.QueueWaiting(kept.mode(), kept.reason()));
    }

    private static void end(Player<?> me, Ticket.Refunded refunded) {
        QueuePlace place = new QueuePlace(me);
        if (place.takes(refunded.ticket(), refunded.mode())) {
            place.end();
        }
        me.emit(new Queues.QueueLeft(refunded.mode(), refunded.reason()));
    }

    private static EntityId lineOf(Player<?> me, String mode) {
        return me.named(WaitingLine.MatchQueue.class, mode);
    }
}
