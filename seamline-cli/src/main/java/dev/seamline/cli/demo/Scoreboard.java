package dev.seamline.cli.demo;

import dev.seamline.api.EntityId;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.commands.terminal.Output;
import dev.seamline.commands.terminal.Progress;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Observer;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts what bots and nodes do. It shows one live line on a terminal, and a line now and then in a pipe. */
final class Scoreboard implements ClientListener, Observer {
    private static final int PIPE_PERIOD_S = 5;

    /**
     * The counts of one run.
     *
     * @param actions those that were answered, refusals too
     * @param handoffs of players, from one node to another
     */
    record Totals(long actions, long retries, long handoffs, long matchesSettled) {
        String inColumns() {
            return String.format(
                    Locale.ROOT,
                    "%,7d actions %,6d retries %,6d handoffs %,5d matches settled",
                    actions,
                    retries,
                    handoffs,
                    matchesSettled);
        }
    }

    private final Output output;

    private final LongAdder actions = new LongAdder();
    private final LongAdder handoffs = new LongAdder();
    private final LongAdder matches = new LongAdder();

    private long nextLineS = PIPE_PERIOD_S;

    Scoreboard(Output output) {
        this.output = output;
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        actions.increment();
    }

    @Override
    public void reached(Branch branch, @Nullable EntityId entity) {
        if (branch == Branch.MATCH_SETTLED) {
            matches.increment();
        } else if (branch == Branch.HANDOFF_CUT_OVER
                && entity != null
                && entity.kind().equals(EntityId.PLAYER)) {
            handoffs.increment();
        }
    }

    void show(long elapsedS, long retries, Progress progress) {
        if (progress.isLive()) {
            String counts = totals(retries).inColumns().replaceAll(" +", " ").strip();
            progress.saying(() -> counts);
        } else if (elapsedS >= nextLineS) {
            print(elapsedS, retries);
            nextLineS += PIPE_PERIOD_S;
        }
    }

    /** Prints the counts in a line that stays, and returns them. */
    Totals print(long elapsedS, long retries) {
        Totals totals = totals(retries);
        output.line("%4d s %s", elapsedS, totals.inColumns());
        return totals;
    }

    private Totals totals(long retries) {
        return new Totals(actions.sum(), retries, handoffs.sum(), matches.sum());
    }
}
