package dev.seamline.core.feature.match;

import dev.seamline.api.Delivery;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.ReplayStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What makes one run of a handler repeatable: its randomness and its unique names, drawn now or taken from a log. */
final class ReplayInputs {
    private final Env env;
    private final long seed;
    private final RandomGenerator random;
    private final List<String> names;
    private final boolean replaying;
    private int nextName;
    private @Nullable ReplayStep started;

    /** For recording. */
    ReplayInputs(Env env) {
        this(env, env.random().nextLong(), new ArrayList<>(), false);
    }

    ReplayInputs(Env env, ReplayStep logged) {
        this(env, logged.seed(), Objects.requireNonNullElse(logged.names(), List.of()), true);
    }

    private ReplayInputs(Env env, long seed, List<String> names, boolean replaying) {
        this.env = env;
        this.seed = seed;
        this.names = names;
        this.replaying = replaying;
        random = new SplittableRandom(seed);
    }

    RandomGenerator random() {
        return random;
    }

    String nextName() {
        if (!replaying) {
            names.add(env.nextName());
        }
        return names.get(nextName++);
    }

    /** Game code is about to run. */
    void start(MatchTransaction transaction, @Nullable Record argument, @Nullable Delivery delivery) {
        if (!replaying) {
            Stored record = argument == null
                    ? null
                    : env.rules().codecOf(argument.getClass()).store(argument);
            started = new ReplayStep(
                    transaction.operation.trigger(),
                    transaction.nowMs,
                    seed,
                    record,
                    delivery,
                    transaction.balances(),
                    transaction.status,
                    names);
        }
    }

    /** The step to log, if game code ran. */
    @Nullable
    ReplayStep step() {
        return started;
    }
}
