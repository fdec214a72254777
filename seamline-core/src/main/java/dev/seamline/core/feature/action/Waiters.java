package dev.seamline.core.feature.action;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.feature.action.Actions.Request;
import dev.seamline.core.state.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Actions that cannot run yet. A session's window bounds them. */
final class Waiters {
    private record Waiter(Request request, long untilMs) {}

    private final Map<Session, List<Waiter>> bySession = new LinkedHashMap<>();

    private long chars;

    /** Whether there is room for it. A session's first always fits, so that a flood does not shut the others out. */
    boolean hasRoom(Request request, long maxChars) {
        return chars < maxChars || !bySession.containsKey(request.session());
    }

    void add(Request request, long untilMs) {
        if (!holds(request.session(), request.sequence())) {
            chars += request.chars();
            bySession
                    .computeIfAbsent(request.session(), any -> new ArrayList<>())
                    .add(new Waiter(request, untilMs));
        }
    }

    boolean holds(Session session, long sequence) {
        return bySession.getOrDefault(session, List.of()).stream()
                .anyMatch(waiter -> waiter.request().sequence() == sequence);
    }

    /** Takes some of one session's actions. */
    List<Request> take(Session session, Predicate<Request> which) {
        return bySession.isEmpty() || !bySession.containsKey(session)
                ? List.of()
                : remove(session, waiter -> which.test(waiter.request()));
    }

    /** Takes the actions that have waited long enough. */
    List<Request> takeOverdue(long nowMs) {
        List<Request> overdue = new ArrayList<>();
        for (Session session : List.copyOf(bySession.keySet())) {
            overdue.addAll(remove(session, waiter -> waiter.untilMs() <= nowMs));
        }
        return overdue;
    }

    private List<Request> remove(Session session, Predicate<Waiter> which) {
        List<Waiter> waiters = requireNonNull(bySession.get(session));
        List<Request> taken = waiters.stream()
                .filter(which)
                .map(Waiter::request)
                .sorted(Comparator.comparingLong(Request::sequence))
                .toList();
        waiters.removeIf(which);
        taken.forEach(request -> chars -= request.chars());
        if (waiters.isEmpty()) {
            bySession.remove(session);
        }
        return taken;
    }
}
