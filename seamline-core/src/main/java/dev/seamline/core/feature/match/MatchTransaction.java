package dev.seamline.core.feature.match;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.KindRules.Handler;
import dev.seamline.api.MatchRules.MatchSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.Stored;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.ReplayStep;
import dev.seamline.core.state.WalletState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A transaction of a match, or of an ephemeral entity in one. It adds the match's status, its escrow and its replay log. */
public final class MatchTransaction extends Transaction {
    /** Null for an ephemeral entity. */
    @Nullable
    MatchStatus status;

    // What makes a run repeatable: its randomness and its unique names, drawn now or taken from a log.
    private @Nullable RandomGenerator seeded;
    private long seed;
    private List<String> names = List.of();
    private int nextName;
    private boolean replaying;

    /** The step to log, if game code ran. */
    private @Nullable ReplayStep started;

    private MatchTransaction(HandlerRunner runner, Resident resident, Operation operation) {
        super(runner, resident, operation);
        status = resident.runtime.match;
        MatchSpec rules = resident.kind.match();
        if (rules != null && rules.recorded() && status != null && !status.hasEnded()) {
            seed = env.random().nextLong();
            seeded = new SplittableRandom(seed);
            names = new ArrayList<>();
        }
    }

    /** The {@link Transaction.Factory} of a node that runs matches. */
    public static Transaction start(HandlerRunner runner, Resident resident, Operation operation) {
        return resident.kind.role() == Role.MATCH || resident.keeper().runtime.match != null
                ? new MatchTransaction(runner, resident, operation)
                : new Transaction(runner, resident, operation);
    }

    /** Whether the match is recorded or replayed. */
    boolean isRepeatable() {
        return seeded != null;
    }

    @Override
    public Entity<?> context() {
        return resident.kind.role() == Role.MATCH ? new MatchContext<>(this) : super.context();
    }

    @Override
    public void call(Handler handler, @Nullable Record argument, @Nullable Delivery delivery) {
        if (seeded != null && !replaying) {
            Stored record = argument == null
                    ? null
                    : env.rules().codecOf(argument.getClass()).store(argument);
            started = new ReplayStep(
                    operation.trigger(), nowMs, seed, record, delivery, balances(), status, names, parts, null);
        }
        super.call(handler, argument, delivery);
    }

    /** Calls the handler of a logged step, with that step's randomness and names. */
    void replay(ReplayStep step) {
        replaying = true;
        seeded = new SplittableRandom(step.seed());
        names = Objects.requireNonNullElse(step.names(), List.of());
        if (step.record() == null) {
            Handler handler = HandlerCall.handler(resident.kind, step.trigger(), resident.kind.state());
            callParts(handler, step.parts() == null || step.parts().isEmpty() ? List.of(0) : step.parts(), () -> {});
        } else {
            HandlerCall call = HandlerCall.stored(env.rules(), resident.kind, step.trigger(), step.record());
            call(call.handler(), call.argument(), step.delivery());
        }
    }

    @Override
    protected RandomGenerator random() {
        return seeded == null ? super.random() : seeded;
    }

    @Override
    protected String nextName() {
        if (seeded == null) {
            return super.nextName();
        }
        if (!replaying) {
            names.add(env.nextName());
        }
        return names.get(nextName++);
    }

    @Override
    public void attended(EntityId player, boolean present, long asOf) {
        status = status == null ? null : status.attended(player, present, asOf);
    }

    /** Ends a match whose result has been shown for long enough. */
    void retire() {
        heir = EntityId.LOST_AND_FOUND;
    }

    Goods asMuchAsHeld(Goods goods) {
        return wallet.asMuchAsHeld(goods);
    }

    /** Entry fees are in escrow until the match ends, also from the ephemeral entities that share its wallet. */
    @Override
    protected void validate() {
        Resident keeper = resident.keeper();
        MatchStatus match = keeper == resident ? status : keeper.runtime.match;
        if (match != null && !match.hasEnded() && wallet != keeper.wallet) {
            Goods fees = feesAtRisk(match, keeper.wallet);
            if (!asMuchAsHeld(fees).equals(fees)) {
                throw new InvalidValueException("The entry fees cannot leave a match before it ends.", fees);
            }
        }
    }

    /** The sum of the fees, in those assets of which the wallet now has less. */
    private Goods feesAtRisk(MatchStatus match, WalletState before) {
        Map<String, Long> fees = new HashMap<>();
        wallet.balancesText().parts().compare(before.balancesText().parts(), (asset, was, is) -> {
            if (wallet.balance(asset) < before.balance(asset)) {
                fees.put(asset, 0L);
            }
        });
        if (!fees.isEmpty()) {
            match.entrants()
                    .forEach(entrant -> entrant.fee()
                            .amounts()
                            .forEach((asset, fee) -> fees.computeIfPresent(asset, (any, sum) -> sum + fee)));
        }
        return Goods.withoutZeros(fees);
    }

    @Override
    protected boolean mustBeStored() {
        return super.mustBeStored() || !Objects.equals(status, resident.runtime.match);
    }

    @Override
    protected boolean beforeApply() {
        if (started != null) {
            ReplayRecorder.of(resident).add(contentVersion == 0 ? started : started.withContent(contentVersion));
        }
        return started != null;
    }

    @Override
    protected void afterJoin(OpenBatch batch) {
        if (status != null) {
            Settlement.advance(resident, status, env, batch);
        }
    }

    /** A match shows why it is stuck. */
    @Override
    protected void failed(String reason, OpenBatch batch) {
        MatchStatus stored = resident.runtime.match;
        if (stored != null && !stored.hasEnded() && !reason.equals(stored.reason())) {
            resident.runtime.match = stored.failed(reason);
            batch.join(resident);
        }
    }
}
