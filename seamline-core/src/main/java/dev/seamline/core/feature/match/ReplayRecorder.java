package dev.seamline.core.feature.match;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Goods;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.model.Stored;
import dev.seamline.core.record.State;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.ReplayPage;
import dev.seamline.core.state.ReplayStep;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.store.PageRow;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the steps of one recorded match into pages. They go into the batch that stores the match's row, so the stored
 * log always leads to the stored state.
 */
public final class ReplayRecorder {
    private static final int SNAPSHOT_STEPS = 100;

    /** The snapshots of a large state are further apart, so that a step's share of them stays this small. */
    private static final int SNAPSHOT_CHARS_PER_STEP = 1_024;

    private static final Slot<ReplayRecorder> SLOT = new Slot<>(Slot.Use.REPLAY_RECORDER);

    private final Resident match;
    private final List<ReplayPage> unstored = new ArrayList<>();
    private int stepsToSnapshot;
    private @Nullable Goods lastWallet;
    private @Nullable MatchStatus lastStatus;

    private ReplayRecorder(Resident match) {
        this.match = match;
    }

    static ReplayRecorder of(Resident match) {
        return SLOT.get(match, () -> new ReplayRecorder(match));
    }

    /** Adds what a match has logged since its row was last written to the writes that hold its row. */
    public static void store(Resident match, Writes writes) {
        ReplayRecorder recorder = SLOT.get(match);
        if (recorder != null) {
            for (ReplayPage page : recorder.unstored) {
                writes.pages()
                        .add(new PageRow(
                                page.match(), page.epoch(), page.stepsBefore(), Json.LENIENT.writeValueAsString(page)));
            }
            recorder.unstored.clear();
        }
    }

    /** Adds a step that is about to take effect. It has its wallet and its status; those that repeat are left out. */
    void add(ReplayStep full) {
        RuntimeData runtime = match.runtime;
        if (--stepsToSnapshot <= 0) {
            State state = requireNonNull(match.state);
            int chars = state.stored().length() + match.components.stored().length();
            stepsToSnapshot = Math.max(SNAPSHOT_STEPS, chars / SNAPSHOT_CHARS_PER_STEP);
            Stored snapshot = new Stored(match.kind.name(), state.version(), state.json());
            runtime.stepsDigest = openPage(snapshot).chainedTo(runtime.stepsDigest);
            lastWallet = null;
            lastStatus = null;
        } else if (unstored.isEmpty()) {
            openPage(null);
        }
        ReplayStep step = new ReplayStep(
                full.trigger(),
                full.atMs(),
                full.seed(),
                full.record(),
                full.delivery(),
                Objects.equals(full.wallet(), lastWallet) ? null : full.wallet(),
                Objects.equals(full.status(), lastStatus) ? null : full.status(),
                full.names(),
                full.parts(),
                full.content());
        lastWallet = full.wallet();
        lastStatus = full.status();
        unstored.get(unstored.size() - 1).steps().add(step);
        runtime.steps++;
        runtime.stepsDigest = step.chainedTo(runtime.stepsDigest);
    }

    private ReplayPage openPage(@Nullable Stored snapshot) {
        ReplayPage page = new ReplayPage(
                match.id,
                match.epoch,
                match.runtime.steps,
                match.runtime.stepsDigest,
                snapshot,
                snapshot == null ? null : match.components.storedJson(),
                new ArrayList<>());
        unstored.add(page);
        return page;
    }
}
