package dev.seamline.core.engine.handler;

import dev.seamline.api.Cell;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Role;

/** A cell, as a handler sees it. Its position is its middle, though it has no body that anyone sees. */
final class CellContext<S extends Record> extends EntityContext<S> implements Cell<S> {
    CellContext(Transaction transaction) {
        super(transaction);
    }

    @Override
    public Position position() {
        return grid().within(grid().cellOf(id()), 0.5, 0.5);
    }

    @Override
    public int count(Class<? extends Record> stateType) {
        KindSpec kind = env.rules().kindWith(stateType, "rules.ephemeral", Role.EPHEMERAL);
        return resident.ephemerals().count(kind)
                + (int) transaction.births.stream()
                        .filter(birth -> birth.kind().equals(kind) && birth.home() == resident)
                        .count();
    }

    @Override
    public Position randomPosition() {
        return grid().within(grid().cellOf(id()), random().nextDouble(), random().nextDouble());
    }
}
