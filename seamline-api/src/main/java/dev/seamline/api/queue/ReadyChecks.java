package dev.seamline.api.queue;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entity that holds a group's fees until all have accepted, or one has left or has not accepted in time. */
final class ReadyChecks {
    /** How long it stays after its end, to tell a player who has not heard yet whether it can still leave. */
    private static final Duration LINGER = Duration.ofSeconds(30);

    enum Ending {
        STARTED,
        CALLED_OFF
    }

    /** @param acceptBy null in one that 0.1.0 stored */
    record ReadyCheck(
            String mode,
            List<Ticket> tickets,
            List<EntityId> ready,
            @Nullable Instant acceptBy,
            @Nullable Ending ending) {}

    record ReadyCall() {}

    record ReadyTimeOver() {}

    /** To a player: a match is found. One that cannot play it rejects this. */
    @RecordName("Queues.Called")
    record Called(
            long ticket, Queues.MatchFound found, @Nullable Instant acceptBy) {}

    /** The reply to an acceptance. */
    @RecordName("Queues.Accepted")
    record Accepted() {}

    /** The reply to a player who leaves a line or a ready check that its ticket is on its way from. It gives that up itself. */
    @RecordName("Queues.Excused")
    record Excused() {}

    /** To a player: its match has started. */
    @RecordName("Queues.Seated")
    record Seated(long ticket, Queues.MatchStarted started) {}

    private ReadyChecks() {}

    static void define(Rules rules, Map<String, Queues.Mode> modes) {
        rules.entity(ReadyCheck.class)
                .onSpawn(check -> {
                    ReadyCheck state = check.state();
                    check.after(requireNonNull(modes.get(state.mode())).readyTime(), new ReadyTimeOver());
                    // In a handler of its own, so that the fees come back even if this one fails.
                    check.after(Duration.ZERO, new ReadyCall());
                })
                .onTimer(ReadyCall.class, (check, call) -> {
                    ReadyCheck state = check.state();
                    Queues.MatchFound found = new Queues.MatchFound(check.id(), state.mode(), playersOf(state));
                    state.tickets()
                            .forEach(ticket ->
                                    check.send(ticket.player(), new Called(ticket.number(), found, state.acceptBy())));
                })
                .onReturned(
                        Called.class,
                        (check, called, delivery) ->
                                withdraw(check, new Ticket.Withdraw(called.ticket(), delivery.reason()), delivery))
                .onMessage(Ticket.Withdraw.class, ReadyChecks::withdraw)
                .onAsk(Queues.LeaveQueue.class, (check, leave, delivery) -> leave(check, delivery.sender()))
                .onAsk(Queues.AcceptMatch.class, (check, accept, delivery) -> {
                    Queues.Mode mode = modes.get(check.state().mode());
                    check.require(mode != null, Reasons.MODE_CLOSED);
                    accept(check, mode, delivery.sender());
                    check.reply(new Accepted());
                })
                // A store of 0.1.0 may hold this as a message.
                .onMessage(
                        Queues.AcceptMatch.class,
                        (check, accept, delivery) ->
                                accept(check, modes.get(check.state().mode()), delivery.sender()))
                .onTimer(ReadyTimeOver.class, (check, over) -> {
                    ReadyCheck state = check.state();
                    if (state.ending() == null) {
                        String reason = modes.containsKey(state.mode()) ? Reasons.NOT_ACCEPTED : Reasons.MODE_CLOSED;
                        callOff(check, ticket -> state.ready().contains(ticket.player()), reason, reason);
                    } else {
                        check.despawn();
                    }
                });
    }

    private static void leave(Entity<ReadyCheck> check, EntityId player) {
        ReadyCheck state = check.state();
        Ticket gone = Ticket.ofAsker(check, state.tickets(), player);
        check.require(state.ending() != Ending.STARTED, Reasons.IN_MATCH);
        if (state.ending() == null) {
            callOff(
                    check,
                    ticket -> !ticket.equals(gone),
                    Reasons.ANOTHER_LEFT,
                    out -> out.replyLeft(check, state.mode()));
        } else {
            check.reply(new Excused());
        }
    }

    private static void withdraw(Entity<ReadyCheck> check, Ticket.Withdraw withdraw, Delivery delivery) {
        withdraw.findIn(check.state().tickets(), delivery.sender())
                .filter(gone -> check.state().ending() == null)
                .ifPresent(gone ->
                        callOff(check, ticket -> !ticket.equals(gone), withdraw.reason(), Reasons.ANOTHER_LEFT));
    }

    private static void callOff(Entity<ReadyCheck> check, Predicate<Ticket> keepsPlace, String whyOut, String whyBack) {
        callOff(
                check,
                keepsPlace,
                whyBack,
                out -> out.refund(check, check.state().mode(), whyOut));
    }

    private static void callOff(
            Entity<ReadyCheck> check, Predicate<Ticket> keepsPlace, String whyBack, Consumer<Ticket> refund) {
        ReadyCheck state = check.state();
        Set<Ticket.Party> incomplete = state.tickets().stream()
                .filter(keepsPlace.negate())
                .map(Ticket::party)
                .collect(Collectors.toSet());
        for (Ticket ticket : state.tickets()) {
            if (keepsPlace.test(ticket)) {
                String reason = incomplete.contains(ticket.party()) ? Reasons.PARTY_INCOMPLETE : whyBack;
                check.send(
                        check.named(WaitingLine.MatchQueue.class, state.mode()),
                        new Ticket.Kept(ticket, state.mode(), reason),
                        ticket.fee());
            } else {
                refund.accept(ticket);
            }
        }
        end(check, Ending.CALLED_OFF);
    }

    private static void end(Entity<ReadyCheck> check, Ending ending) {
        ReadyCheck state = check.state();
        check.set(new ReadyCheck(state.mode(), state.tickets(), state.ready(), state.acceptBy(), ending));
        check.cancel(ReadyCall.class);
        check.cancel(ReadyTimeOver.class);
        check.after(LINGER, new ReadyTimeOver());
    }

    private static void accept(Entity<ReadyCheck> check, Queues.@Nullable Mode mode, EntityId player) {
        ReadyCheck state = check.state();
        check.require(playersOf(state).contains(player), "The sender has no part in this match.");
        check.require(state.ending() == null, Reasons.CHECK_OVER);
        List<EntityId> ready = Stream.concat(state.ready().stream(), Stream.of(player))
                .distinct()
                .toList();
        if (mode == null) {
            callOff(check, ticket -> false, Reasons.MODE_CLOSED, Reasons.MODE_CLOSED);
        } else if (ready.size() < state.tickets().size()) {
            check.set(new ReadyCheck(state.mode(), state.tickets(), ready, state.acceptBy(), null));
        } else {
            start(check, mode);
        }
    }

    private static void start(Entity<ReadyCheck> check, Queues.Mode mode) {
        List<Ticket> tickets = check.state().tickets();
        Map<EntityId, Goods> fees = new LinkedHashMap<>();
        tickets.forEach(ticket -> fees.put(ticket.player(), ticket.fee()));
        List<List<EntityId>> parties = List.copyOf(tickets.stream()
                .collect(Collectors.groupingBy(
                        Ticket::party, LinkedHashMap::new, Collectors.mapping(Ticket::player, Collectors.toList())))
                .values());
        EntityId match = check.spawnMatch(mode.match().apply(parties), fees);
        Queues.MatchStarted started = new Queues.MatchStarted(match, mode.name());
        tickets.forEach(ticket -> check.send(ticket.player(), new Seated(ticket.number(), started)));
        end(check, Ending.STARTED);
    }

    private static List<EntityId> playersOf(ReadyCheck check) {
        return check.tickets().stream().map(Ticket::player).toList();
    }
}
