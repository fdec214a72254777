package dev.seamline.core.feature.upgrade;

import dev.seamline.core.config.Limit;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.store.ShapeRow;
import java.util.ArrayList;
import java.util.List;

/** Tells the store the shapes that only a running handler shows: those of events and results that no rule mentions. */
public final class ShapeRecorder extends Feature {

    private long nextTryMs;

    public ShapeRecorder(Engine engine) {
        super(engine);
    }

    /** The rows that the store lacks, numbered on from its last. */
    static List<ShapeRow> numbered(List<ShapeRow> stored, List<ShapeRow> wanted) {
        long last = stored.isEmpty() ? 0 : stored.get(stored.size() - 1).number();
        List<ShapeRow> added = new ArrayList<>();
        for (ShapeRow row : wanted) {
            if (stored.stream().noneMatch(row::repeats)) {
                added.add(row.placed(++last, row.generation()));
            }
        }
        return added;
    }

    public void tick(long nowMs) {
        List<ShapeRow> rows = env.rules().clientRecords().unrecorded();
        if (rows.isEmpty() || nowMs < nextTryMs) {
            return;
        }
        nextTryMs = Long.MAX_VALUE;

        String game = env.rules().gameName();
        env.ports()
                .store()
                .call(
                        store -> store.addShapes(game, numbered(store.shapes(game), rows)),
                        added -> ended(added ? rows : List.of()),
                        cause -> {
                            env.ports().observer().storeFailed(cause);
                            ended(List.of());
                        });
    }

    private void ended(List<ShapeRow> recorded) {
        env.rules().clientRecords().recorded(recorded);
        nextTryMs = recorded.isEmpty() ? env.nowMs() + env.limit(Limit.RETRY_MS) : 0;
    }
}
