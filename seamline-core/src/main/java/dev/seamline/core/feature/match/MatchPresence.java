package dev.seamline.core.feature.match;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.handoff.HandoffSource;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.rules.Grid;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the bodies in a match's private space on the match's node, tells it who is there, and sends them home after it. */
public final class MatchPresence extends Feature {

    private final HandoffSource handoffSource;

    /** By match, the bodies that were in its space and must hear when it ends or leaves this node. */
    private final Map<Resident, Set<Resident>> guests = new HashMap<>();

    public MatchPresence(Engine engine, HandoffSource handoffSource) {
        super(engine);

        this.handoffSource = handoffSource;
    }

    /** Returns when it is next due. */
    public long upkeep(Resident body, long nowMs) {
        if (body.kind.role() == Role.MATCH && isOver(body)) {
            dismiss(body);
        }
        Position at = body.leader == null && body.isPresent() ? body.position() : null;
        EntityId match = at == null ? null : Grid.matchOf(at);
        if (body.isPlayer() && !Objects.equals(match, body.runtime.attending)) {
            report(body, match);
        }
        if (match == null) {
            return Agenda.NEVER;
        }
        Resident host = residents.get(match);
        if (host == null) {
            follow(body, match, nowMs);
        } else if (isOver(host)) {
            sendHome(body);
        } else if (!body.isPlayer()) {
            guests.computeIfAbsent(host, any -> new LinkedHashSet<>()).add(body);
            return Agenda.NEVER;
        }
        return nowMs;
    }

    /** Has the bodies in a resident's space visited, if it is a match. */
    public void dismiss(Resident match) {
        Set<Resident> bodies = guests.remove(match);
        if (bodies != null) {
            bodies.forEach(agenda::visitNext);
        }
    }

    private static boolean isOver(Resident match) {
        return match.runtime.match == null || match.runtime.match.hasEnded();
    }

    private void report(Resident player, @Nullable EntityId match) {
        EntityId before = player.runtime.attending;
        player.runtime.attending = match;
        runner.runOwn(player, operation(player, OperationId.ATTENDANCE), transaction -> {
            if (before != null) {
                transaction.send(Envelope.attendance(before, false, player.commit.version));
                // One who has only logged out is still in the space.
                Position at = player.position();
                if (at == null || !before.equals(Grid.matchOf(at))) {
                    Settlement.tellLeft(transaction, player.id, before);
                }
            }
            if (match != null) {
                transaction.send(Envelope.attendance(match, true, player.commit.version));
            }
        });
    }

    /** A match that nobody runs, or that is gone, is claimed: its row then says whether it is over. */
    private void follow(Resident body, EntityId match, long nowMs) {
        if (body.phase == Phase.ACTIVE && nowMs >= body.activity.askAtMs) {
            body.activity.askAtMs = nowMs + env.limit(Limit.RETRY_MS);
            owners.findOrClaim(match, owner -> handoffSource.start(body, owner), found -> {});
        }
    }

    private void sendHome(Resident body) {
        env.reached(Branch.SENT_HOME_FROM_MATCH, body.id);
        Position home = body.runtime.cameFrom;
        runner.runOwn(body, operation(body, OperationId.HOME), transaction -> {
            if (home == null && body.kind.role() == Role.SPAWNED) {
                transaction.context().despawn();
            } else {
                transaction
                        .context()
                        .moveTo(home == null ? env.rules().requireGrid().middle() : home);
            }
        });
    }

    private static Operation operation(Resident body, OperationId form) {
        long version = body.commit.version;
        return new Operation(Trigger.TIMER, body.kind.name(), () -> form.of(body.id, version));
    }
}
