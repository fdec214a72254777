package dev.seamline.peer.pekko;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.cluster.sharding.typed.ShardingEnvelope;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.apache.pekko.cluster.sharding.typed.javadsl.EntityTypeKey;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;

/** A player of the character workload. Its state is only in memory, and an event names what changed. */
final class Adventurer extends EventSourcedBehavior<Miner.Dig, Adventurer.Changed, Adventurer.State> {
    enum Run {
        NUMBER,
        ENTRY,
        COPY,
        ITEM
    }

    record Outfit(int quests, int items) {}

    /** {@code key} names the quest or the item, if the run changes one. */
    record Changed(long coins, String key) implements Bytes.Form {}

    record Quest(String giver, int stage, int progress) {}

    record Gear(String name, String lore, int damage, int sharpness) {}

    record State(long experience, long coins, Map<String, Quest> quests, Map<String, Gear> items) {}

    private final Run run;
    private final Outfit outfit;

    private Adventurer(String id, Run run, Outfit outfit) {
        super(PersistenceId.ofUniqueId(id));
        this.run = run;
        this.outfit = outfit;
    }

    static ActorRef<ShardingEnvelope<Miner.Dig>> shard(ActorSystem<?> system, Run run, Outfit outfit) {
        return ClusterSharding.get(system)
                .init(Entity.of(
                        EntityTypeKey.create(Miner.Dig.class, run.name()),
                        entity -> new Adventurer(entity.getEntityId(), run, outfit)));
    }

    @Override
    public State emptyState() {
        State state = new State(0, 0, new HashMap<>(), new HashMap<>());
        for (int i = 0; i < outfit.quests(); i++) {
            state.quests().put("quest-" + i, new Quest(letters(9), 1, 0));
        }
        for (int i = 0; i < outfit.items(); i++) {
            state.items().put("item-" + i, new Gear(letters(16), letters(80), 100, 0));
        }
        return state;
    }

    @Override
    public CommandHandler<Miner.Dig, Changed, State> commandHandler() {
        return (state, action) -> {
            String key = switch (run) {
                case NUMBER -> "";
                case ENTRY, COPY -> "quest-" + ThreadLocalRandom.current().nextInt(outfit.quests());
                case ITEM -> "item-" + ThreadLocalRandom.current().nextInt(outfit.items());
            };
            return Effect()
                    .persist(new Changed(run == Run.NUMBER ? 1 : 0, key))
                    .thenReply(action.replyTo(), stored -> Done.done());
        };
    }

    @Override
    public EventHandler<State, Changed> eventHandler() {
        return (state, changed) -> switch (run) {
            case NUMBER ->
                new State(state.experience() + 1, state.coins() + changed.coins(), state.quests(), state.items());
            case ENTRY -> advance(state, state.quests(), changed.key());
            case COPY -> advance(state, new HashMap<>(state.quests()), changed.key());
            case ITEM -> sharpen(state, changed.key());
        };
    }

    private static State advance(State state, Map<String, Quest> quests, String name) {
        Quest quest = requireNonNull(quests.get(name));
        quests.put(name, new Quest(quest.giver(), quest.stage(), quest.progress() + 1));
        return new State(state.experience(), state.coins(), quests, state.items());
    }

    private static State sharpen(State state, String item) {
        Gear gear = requireNonNull(state.items().get(item));
        state.items().put(item, new Gear(gear.name(), gear.lore(), gear.damage(), gear.sharpness() + 1));
        return state;
    }

    private static String letters(int count) {
        return ThreadLocalRandom.current()
                .ints(count, 'a', 'z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }
}
