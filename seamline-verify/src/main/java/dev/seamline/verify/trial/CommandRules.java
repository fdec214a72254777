package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.core.backend.Order;
import dev.seamline.protocol.Payload;
import dev.seamline.verify.trial.CharacterRules.Ending;
import dev.seamline.verify.trial.Marks.Kind;
import java.util.random.RandomGenerator;

/** The trial's commands: to players, to named entities that may not be alive yet, and to entities that never were. */
final class CommandRules {
    static final String TOKEN = "token";
    static final EntityId NOBODY = EntityId.of("Statue", "nobody");
    static final String MALFORMED = "{\"tokens\":\"many\"}";

    record Decree(long tokens, Ending ending) {}

    /** {@code number} tells one run of the handler from any other. */
    record Decreed(long number, Decree decree) {}

    record Court() {}

    record Statue() {}

    private CommandRules() {}

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        heroes.onCommand(Decree.class, CommandRules::obey);
        rules.named(Court.class, id -> new Court()).onCommand(Decree.class, CommandRules::obey);
        rules.entity(Statue.class).onCommand(Decree.class, CommandRules::obey);
    }

    private static void obey(Entity<?> entity, Decree decree) {
        long number = entity.random().nextLong(1L << 40);
        Marks.leave(entity, Kind.DID, number);
        entity.wallet().grant(TOKEN, decree.tokens());
        entity.reply(new Decreed(number, decree));
        decree.ending().end(entity);
    }

    /** Most commands with one key are alike, so that many are repeats. */
    static Order draw(EntityId player, String key, RandomGenerator random) {
        EntityId to = switch (random.nextInt(12)) {
            case 0 -> NOBODY;
            case 1, 2, 3 -> EntityId.of(Court.class.getSimpleName(), player.name());
            default -> player;
        };
        return switch (random.nextInt(12)) {
            case 0 -> Order.command(to, key, new Payload(Decree.class.getSimpleName(), MALFORMED));
            case 1 -> Order.command(to, key, new Decree(1, Ending.THROW));
            case 2, 3 -> Order.command(to, key, new Decree(1, Ending.REJECT));
            case 4 -> Order.command(to, key, new Decree(2, Ending.KEEP));
            default -> Order.command(to, key, new Decree(1, Ending.KEEP));
        };
    }
}
