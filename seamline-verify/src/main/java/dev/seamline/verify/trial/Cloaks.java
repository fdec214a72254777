package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The trial's locked items. A cloak's data says who wears it, so a lock that is lost, left or passed shows anywhere. */
final class Cloaks {
    private static final int MOST = 3;

    /** An item that is locked exactly while its holder is its wearer. Only a dummy's cloak may leave it, as its estate. */
    record Cloak(@Nullable EntityId wearer) {
        boolean isRight(EntityId holder, boolean locked) {
            return locked
                    ? holder.equals(wearer)
                    : wearer == null || wearer.kind().equals("Dummy");
        }
    }

    /** Puts a cloak on or takes it off. */
    record Dress(CharacterRules.Ending ending) {}

    /** Tries to be rid of a cloak, worn or not. */
    record Pawn(EntityId to, int way) {}

    /** It locks a cloak, and leaves that to its heir. */
    record Dummy(EntityId heir) {}

    private Cloaks() {}

    static Record next(EntityId other, RandomGenerator random) {
        return random.nextInt(3) == 0
                ? new Pawn(other, random.nextInt(3))
                : new Dress(CharacterRules.Ending.draw(random));
    }

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        rules.record(Cloak.class);
        rules.entity(Dummy.class).onSpawn(dummy -> {
            dummy.wallet().lock(dummy.wallet().mint(new Cloak(dummy.id())));
            dummy.despawn(dummy.state().heir());
        });
        heroes.onAction(Dress.class, TrialGame.marked(Cloaks::dress))
                .onAction(Pawn.class, TrialGame.marked(Cloaks::pawn));
    }

    private static String pick(Entity<?> hero) {
        Map<String, Cloak> cloaks = hero.wallet().items(Cloak.class);
        cloaks.forEach((id, cloak) -> Marks.wrongIf(
                !cloak.isRight(hero.id(), hero.wallet().isLocked(id)),
                hero,
                Promise.P5,
                () -> "a handler found the wrong lock on " + id));
        if (cloaks.size() < MOST && hero.random().nextInt(MOST) == 0) {
            hero.spawn(new Dummy(hero.id()));
        }
        return cloaks.isEmpty()
                ? hero.wallet().mint(new Cloak(null))
                : List.copyOf(cloaks.keySet()).get(hero.random().nextInt(cloaks.size()));
    }

    private static void dress(Entity<?> hero, Dress dress) {
        String id = pick(hero);
        if (hero.wallet().isLocked(id)) {
            hero.wallet().unlock(id);
            hero.wallet().update(id, new Cloak(null));
        } else {
            hero.wallet().lock(id);
            hero.wallet().update(id, new Cloak(hero.id()));
        }
        dress.ending().end(hero);
    }

    private static void pawn(Entity<?> hero, Pawn pawn) {
        String id = pick(hero);
        boolean worn = hero.wallet().isLocked(id);
        switch (pawn.way()) {
            case 0 -> hero.give(pawn.to(), Goods.item(id));
            case 1 -> hero.award(pawn.to(), Goods.item(id));
            default -> hero.wallet().spend(id, 1);
        }
        Marks.wrongIf(worn, hero, Promise.P5, () -> id + " left its wallet though it was locked");
    }

    /** What is wrong with an item in a row. */
    static Optional<Violation> check(EntityId holder, String id, Payload data, boolean locked) {
        return !data.type().equals(Payload.typeOf(Cloak.class))
                        || Json.LENIENT.readValue(data.json(), Cloak.class).isRight(holder, locked)
                ? Optional.empty()
                : Optional.of(new Violation(
                        Promise.P5, holder, id + " is " + (locked ? "" : "not ") + "locked, but is " + data.json()));
    }
}
