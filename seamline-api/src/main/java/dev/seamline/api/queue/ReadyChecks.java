package dev.seamline.api.queue;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entity that holds a group's fees until all have accepted, or one has left or has not accepted in time. */
final class ReadyChecks {
    record ReadyCheck(String mode, List<Ticket> tickets, List<EntityId> ready) {}

    record ReadyCall() {}

    record ReadyTimeOver() {}

    /** To a player: a match is found. One that cannot play it rejects this. */
    @RecordName("Queues.Called")
    record Called(long ticket, Queues.MatchFound found) {}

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
                    state.tickets().forEach(ticket -> check.send(ticket.player(), new Called(ticket.number(), found)));
                })
                .onReturned(
                        Called.class,
                        (check, called, delivery) ->
                                withdraw(check, new Ticket.Withdraw(called.ticket(), delivery.reason()), delivery))
                .onMessage(Ticket.Withdraw.class, ReadyChecks::withdraw)
                .onMessage(
                        Queues.AcceptMatch.class,
                        (check, accept, delivery) ->
                                accept(check, modes.get(check.state().mode()), delivery.sender()))
                .onTimer(ReadyTimeOver.class, (check, over) -> {
                    List<EntityId> ready = check.state().ready();
                    callOff(
                            check,
                            ticket -> ready.contains(ticket.player()),
                            Reasons.NOT_ACCEPTED,
                            Reasons.NOT_ACCEPTED);
                });
    }

    private static void withdraw(Entity<ReadyCheck> check, Ticket.Withdraw withdraw, Delivery delivery) {
        withdraw.findIn(check.state().tickets(), delivery.sender())
                .ifPresent(gone ->
                        callOff(check, ticket -> !ticket.equals(gone), withdraw.reason(), Reasons.ANOTHER_LEFT));
    }

    private static void callOff(Entity<ReadyCheck> check, Predicate<Ticket> keepsPlace, String whyOut, String whyBack) {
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
                ticket.refund(check, state.mode(), whyOut);
            }
        }
        check.despawn();
    }

    private static void accept(Entity<ReadyCheck> check, Queues.@Nullable Mode mode, EntityId player) {
        ReadyCheck state = check.state();
        check.require(playersOf(state).contains(player), "The sender has no part in this match.");
        List<EntityId> ready = Stream.concat(state.ready().stream(), Stream.of(player))
                .distinct()
                .toList();
        if (mode == null) {
            callOff(check, ticket -> false, Reasons.MODE_CLOSED, Reasons.MODE_CLOSED);
        } else if (ready.size() < state.tickets().size()) {
            check.set(new ReadyCheck(state.mode(), state.tickets(), ready));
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
        check.despawn();
    }

    private static List<EntityId> playersOf(ReadyCheck check) {
        return check.tickets().stream().map(Ticket::player).toList();
    }
}
