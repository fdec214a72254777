package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Goods;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.State;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.ReplayPage;
import dev.seamline.core.state.ReplayStep;
import dev.seamline.core.state.RuntimeData;
import java.util.ArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the steps of one recorded match into pages. */
public final class ReplayRecorder {
    private static final int PAGE_STEPS = 100;

    private static final Slot<ReplayRecorder> SLOT = new Slot<>(Slot.Use.REPLAY_RECORDER);

    private final Env env;
    private final Resident match;
    private @Nullable ReplayPage page;
    private @Nullable Goods lastWallet;
    private @Nullable MatchStatus lastStatus;

    static ReplayRecorder of(Env env, Resident match) {
        return SLOT.get(match, () -> new ReplayRecorder(env, match));
    }

    /** Hands over what a recorded match has logged here, if the resident is one. */
    public static void flush(Resident resident) {
        ReplayRecorder recorder = SLOT.get(resident);
        if (recorder != null) {
            recorder.flush();
        }
    }

    private ReplayRecorder(Env env, Resident match) {
        this.env = env;
        this.match = match;
    }

    /** Adds a step that is about to take effect. It has its wallet and its status; those that repeat are left out. */
    public void add(ReplayStep full) {
        RuntimeData runtime = match.runtime;
        if (page == null) {
            State state = requireNonNull(match.state);
            Stored snapshot = new Stored(match.kind.name(), state.version(), state.json());
            page = new ReplayPage(
                    match.id, match.epoch, runtime.steps, runtime.stepsDigest, snapshot, new ArrayList<>());
            runtime.stepsDigest = page.chainedTo(runtime.stepsDigest);
            lastWallet = null;
            lastStatus = null;
        }
        ReplayStep step = new ReplayStep(
                full.trigger(),
                full.atMs(),
                full.seed(),
                full.record(),
                full.delivery(),
                Objects.equals(full.wallet(), lastWallet) ? null : full.wallet(),
                Objects.equals(full.status(), lastStatus) ? null : full.status(),
                full.names());
        lastWallet = full.wallet();
        lastStatus = full.status();
        page.steps().add(step);
        runtime.steps++;
        runtime.stepsDigest = step.chainedTo(runtime.stepsDigest);
        if (page.steps().size() == PAGE_STEPS) {
            flush();
        }
    }

    private void flush() {
        if (page != null) {
            env.ports().observer().recorded(page);
            page = null;
        }
    }
}
