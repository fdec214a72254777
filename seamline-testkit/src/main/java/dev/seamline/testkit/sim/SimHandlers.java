package dev.seamline.testkit.sim;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.SetAside;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The game's handlers, which take no virtual time unless a test says otherwise here. The servers watch them as real
 * ones do. A handler that they set aside fails the test, unless {@code expectFailures} names the limit {@code SET_ASIDE}.
 */
public final class SimHandlers {
    /** As a cost: it never returns. */
    static final long HANGS = Long.MAX_VALUE - 1;

    /** As a cost: it kills its process. */
    static final long KILLS = Long.MAX_VALUE;

    /** One call of game code. */
    record Call(
            SimServer server,
            EntityId entity,
            Trigger trigger,
            @Nullable Record argument) {}

    private final Cluster cluster;
    private final List<Fault> faults = new ArrayList<>();

    SimHandlers(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Those that take this record: as an action, an input, a message, a return, a timer or a hit. */
    public Choice handling(Class<? extends Record> type) {
        return new Choice("the handlers of " + type.getSimpleName(), call -> type.isInstance(call.argument()));
    }

    /** Those of all actions. */
    public Choice actions() {
        return with(Trigger.ACTION, "actions");
    }

    /** The tick handlers. */
    public Choice ticks() {
        return with(Trigger.TICK, "ticks");
    }

    /** The spawn handlers. */
    public Choice spawns() {
        return with(Trigger.SPAWN, "spawn handlers");
    }

    /** The view functions. */
    public Choice views() {
        return with(Trigger.VIEW, "views");
    }

    private Choice with(Trigger trigger, String name) {
        return new Choice(name, call -> call.trigger() == trigger);
    }

    /** What is set aside for any build, as in {@code action Drink of player/ada} or {@code spawn Orc of every Orc}. */
    public List<String> setAside() {
        return stored().stream().map(HandlerId::described).toList();
    }

    /** Releases all that is set aside, as an operator would. A handler that is not mended is set aside again. */
    public void release() {
        cluster.trace().note("an operator releases what is set aside");
        stored().forEach(cluster.store().rows()::release);
    }

    private List<HandlerId> stored() {
        return cluster.store().rows().setAside().stream().map(SetAside::handler).toList();
    }

    boolean isHealthy() {
        return faults.isEmpty();
    }

    /** The worst of the faults that a call has. */
    long costMs(Call call) {
        long costMs = 0;
        for (Fault fault : faults) {
            costMs = fault.choice.covers.test(call) ? Math.max(costMs, fault.costMs) : costMs;
        }
        return costMs;
    }

    void heal() {
        List.copyOf(faults).forEach(Fault::mend);
    }

    /** Some handlers. A fault that is given to them lasts until it is mended, or the simulation settles. */
    public final class Choice {
        private final String name;
        private final Predicate<Call> covers;

        private Choice(String name, Predicate<Call> covers) {
            this.name = name;
            this.covers = covers;
        }

        /** Only those of one entity. */
        public Choice of(EntityId entity) {
            return only(" of " + entity, call -> call.entity().equals(entity));
        }

        /** Only those of one kind: {@code player}, {@code cell}, or the name of the kind's state. */
        public Choice of(String kind) {
            return only(" of every " + kind, call -> call.entity().kind().equals(kind));
        }

        /** Only while they run on one server. */
        public Choice on(SimServer server) {
            return only(" on " + server, call -> call.server() == server);
        }

        private Choice only(String which, Predicate<Call> condition) {
            return new Choice(name + which, covers.and(condition));
        }

        /** Makes each run take this much virtual time, in whole milliseconds. */
        public Fault take(Duration time) {
            if (time.toMillis() < 1) {
                throw new IllegalArgumentException("A handler cannot take " + time + ". Give it 1 ms or more.");
            }
            return add("take " + time.toMillis() + " ms", time.toMillis());
        }

        /** Makes each run go on for ever. */
        public Fault hang() {
            return add("hang", HANGS);
        }

        /** Makes each run kill its process, as running out of memory would. The process starts again a second later. */
        public Fault killProcess() {
            return add("kill their process", KILLS);
        }

        private Fault add(String deed, long costMs) {
            cluster.trace().note(name + ' ' + deed);
            Fault fault = new Fault(this, costMs);
            faults.add(fault);
            return fault;
        }
    }

    /** What is wrong with some handlers. */
    public final class Fault {
        private final Choice choice;
        private final long costMs;

        private Fault(Choice choice, long costMs) {
            this.choice = choice;
            this.costMs = costMs;
        }

        /** Ends it for the runs that have not begun. What is set aside stays so. */
        public void mend() {
            if (faults.remove(this)) {
                cluster.trace().note(choice.name + " are mended");
            }
        }
    }
}
