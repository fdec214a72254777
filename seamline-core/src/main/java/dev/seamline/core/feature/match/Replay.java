package dev.seamline.core.feature.match;

import dev.seamline.api.Goods;
import dev.seamline.api.InvalidContentException;
import dev.seamline.api.MatchResult;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.content.Content;
import dev.seamline.core.content.ContentReader;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Env;
import dev.seamline.core.port.Observer;
import dev.seamline.core.port.Ports;
import dev.seamline.core.port.StoreCalls;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.ReplayPage;
import dev.seamline.core.state.ReplayStep;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.TimerQueue;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a match's handlers again on its log, and holds the end against the stored result. */
public final class Replay {
    /**
     * What a replay found.
     *
     * @param steps how many were run again
     * @param skippedSteps how many are not in the log, because a crash lost their page; the replay starts after them
     * @param mismatch why the log does not lead to the result, or null if it does
     */
    public record Finding(
            long steps, long skippedSteps, @Nullable String mismatch) {}

    /** A log holds only steps that took effect, under whatever limits their server had. */
    private static final Limits NO_SIZE_LIMITS = Stream.of(
                    Limit.STATE_BYTES,
                    Limit.COMPONENT_BYTES,
                    Limit.VIEW_BYTES,
                    Limit.RECORD_BYTES,
                    Limit.SIGNAL_BYTES,
                    Limit.ITEM_BYTES,
                    Limit.TIMER_BYTES,
                    Limit.HANDLER_EFFECTS,
                    Limit.WALLET_ASSETS,
                    Limit.ATTACHED_ENTITIES,
                    Limit.CELL_EPHEMERALS)
            .reduce(Limits.DEFAULTS, (limits, limit) -> limits.with(limit, Integer.MAX_VALUE), (one, other) -> other);

    private final Rulebook rules;
    private final MatchResult stored;
    private final Resident match;
    private final LongFunction<Map<String, String>> contentFiles;
    private Content content = Content.NONE;
    private long steps;
    private long skipped;
    private long digest;
    private Goods wallet = Goods.NONE;
    private @Nullable MatchStatus status;

    private Replay(Rulebook rules, MatchResult stored, LongFunction<Map<String, String>> contentFiles) {
        this.contentFiles = contentFiles;
        this.rules = rules;
        this.stored = stored;
        match = new Resident(stored.match(), rules.kindOf(stored.match()), 1, null, new RuntimeData());
    }

    /** For a match that read no content. */
    public static Finding of(Rulebook rules, MatchResult stored, List<ReplayPage> pages) {
        return of(rules, stored, pages, version -> Map.of());
    }

    /** The pages may be in any order. {@code contentFiles} gives the files of a version of the content. */
    public static Finding of(
            Rulebook rules,
            MatchResult stored,
            List<ReplayPage> pages,
            LongFunction<Map<String, String>> contentFiles) {
        Replay replay = new Replay(rules, stored, contentFiles);
        String mismatch;
        try {
            mismatch = replay.play(pages);
        } catch (InvalidContentException e) {
            mismatch = "This build cannot read the content of step " + replay.steps + ". "
                    + e.problems().get(0);
        } catch (StoreException e) {
            throw e;
        } catch (RuntimeException e) {
            mismatch = "The log cannot be read: " + RecordCodec.reason(e);
        }
        return new Finding(replay.steps - replay.skipped, replay.skipped, mismatch);
    }

    private @Nullable String play(List<ReplayPage> pages) {
        if (!stored.ruleVersion().equals(rules.ruleVersion())) {
            return "The match was played by version " + stored.ruleVersion() + " of the rules, not "
                    + rules.ruleVersion() + ".";
        }
        for (ReplayPage page : standing(pages)) {
            String mismatch = play(page);
            if (mismatch != null) {
                return mismatch;
            }
        }
        if (!Long.toHexString(digest).equals(stored.replayDigest())) {
            return "The log is not the one that the result was stored with: it is changed, or its end is missing.";
        }
        MatchStatus end = match.runtime.match;
        MatchResult reached = end != null && end.hasEnded() ? end.result() : null;
        if (reached == null) {
            return "The match's own handlers did not end it: an operator or a time limit did.";
        }
        boolean same = reached.players().equals(stored.players())
                && reached.lastTick() == stored.lastTick()
                && Objects.equals(reached.voidReason(), stored.voidReason());
        return same ? null : "The log leads to " + reached.players() + ", not to the stored " + stored.players() + ".";
    }

    /** The pages in order, without the steps that a crash took back, and from the first snapshot after the last gap. */
    private static List<ReplayPage> standing(List<ReplayPage> pages) {
        Deque<ReplayPage> kept = new ArrayDeque<>();
        long until = Long.MAX_VALUE;
        for (ReplayPage page : pages.stream()
                .sorted(Comparator.comparingLong(ReplayPage::epoch)
                        .thenComparingLong(ReplayPage::stepsBefore)
                        .reversed())
                .toList()) {
            long wanted = until - page.stepsBefore();
            if (wanted > page.steps().size() && !kept.isEmpty()) {
                break;
            }
            if (wanted > 0) {
                List<ReplayStep> steps = page.steps()
                        .subList(0, (int) Math.min(wanted, page.steps().size()));
                kept.push(new ReplayPage(
                        page.match(),
                        page.epoch(),
                        page.stepsBefore(),
                        page.digestBefore(),
                        page.state(),
                        page.components(),
                        steps));
                until = page.stepsBefore();
            }
        }
        return kept.stream().dropWhile(page -> page.state() == null).toList();
    }

    private @Nullable String play(ReplayPage page) {
        Stored logged = page.state();
        if (logged != null) {
            State snapshot = State.read(rules.codecOf(match.kind.state()), logged.version(), logged.json());
            ComponentSet components = rules.readComponents(match.kind, page.components());
            if (match.state == null) {
                match.state = snapshot;
                match.components = components;
                skipped = page.stepsBefore();
                steps = skipped;
                digest = page.digestBefore();
            } else if (!match.state.hasValueOf(snapshot)) {
                return "After step " + steps + " the state is " + match.state.json() + ", but the log has "
                        + snapshot.json() + ".";
            } else if (!match.components.haveValuesOf(components)) {
                return "After step " + steps + " the components are " + match.components.stored() + ", but the log has "
                        + components.stored() + ".";
            }
        }
        digest = page.chainedTo(digest);
        for (ReplayStep step : page.steps()) {
            steps++;
            digest = step.chainedTo(digest);
            if (!run(step)) {
                return "Step " + steps + " was rejected or failed, though it took effect in the match.";
            }
        }
        return null;
    }

    /** Each step has surroundings of its own, which show its time and keep nothing. */
    private boolean run(ReplayStep step) {
        wallet = Objects.requireNonNullElse(step.wallet(), wallet);
        status = Objects.requireNonNullElse(step.status(), status);
        match.wallet = WalletState.EMPTY.plus(wallet, Integer.MAX_VALUE);
        match.runtime.match = status;
        match.runtime.timers = TimerQueue.EMPTY;
        Ports ports = new Ports(() -> 0, (to, message) -> {}, new NoStore(), new Observer() {});
        Env env = new Env(new Joined(new NodeId(0), step.atMs()), rules, NO_SIZE_LIMITS, 0, ports);
        Long version = step.content();
        if (version != null && version != content.version()) {
            content = ContentReader.readPast(rules.content().specs(), version, contentFiles.apply(version));
        }
        env.content(content);
        HandlerRunner runner = new HandlerRunner(
                env,
                new Residents(),
                new Pipeline(env, new NoStore()),
                new Scene(rules, place -> true),
                MatchTransaction::start);
        Operation operation = new Operation(step.trigger(), match.kind.name(), () -> "replay");
        return runner.run(match, operation, transaction -> ((MatchTransaction) transaction).replay(step))
                .applied();
    }

    /** A replay's batch is never sent. */
    private static final class NoStore implements StoreCalls, Pipeline.Listener {
        @Override
        public <R> void call(Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure) {
            throw new IllegalStateException("A replay has no store.");
        }

        @Override
        public void sealed(OpenBatch batch) {}

        @Override
        public void committed(OpenBatch batch, BatchReads found) {}

        @Override
        public void fenced(String reason) {}
    }
}
