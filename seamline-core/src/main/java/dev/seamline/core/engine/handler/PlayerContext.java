package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Player;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.model.Stored;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.rules.HandlerCall;

/** A player, as a handler sees it. */
final class PlayerContext<S extends Record> extends EntityContext<S> implements Player<S> {
    PlayerContext(Transaction transaction) {
        super(transaction);
    }

    @Override
    public void emit(Record event) {
        transaction.count(1);
        Stored stored = env.rules().clientRecords().event(event);
        transaction.within(Limit.RECORD_BYTES, stored.type(), stored.json());
        transaction.emit(stored);
        // The log always keeps its newest event, so one fits however low the limit is. Libraries rely on that.
        if (transaction.events.size() > 1) {
            transaction.within(Limit.EVENT_BYTES, "The events of one handler", transaction.eventBytes);
        }
    }

    @Override
    public void disconnect(String reason) {
        String told = Sizes.brief(requireNonNull(reason, "The reason is null."));
        if (isOnline() && transaction.kickFor == null && transaction.operation.trigger() != Trigger.DISCONNECT) {
            transaction.kickFor = told;
        }
    }

    @Override
    public boolean isOnline() {
        transaction.checkOpen();
        return resident.connection() != null;
    }

    @Override
    public boolean isInMatchSpace() {
        transaction.checkOpen();
        EntityId match = transaction.position == null ? null : Grid.matchOf(transaction.position);
        Resident host = match == null ? null : transaction.residents.get(match);
        return host != null && host.isPresent();
    }

    @Override
    public boolean mayDo(Record action) {
        transaction.checkOpen();
        HandlerCall.handler(resident.kind, Trigger.ACTION, action.getClass());
        return requireNonNull(resident.kind.guards().get(action.getClass())).permissions().stream()
                .allMatch(permission -> permission.check().apply(this, action));
    }
}
