package dev.seamline.server.edge.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.Position;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.protocol.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class FormsTest {
    enum Mood {
        CALM,
        WILD;

        @Override
        public String toString() {
            return "a mood";
        }
    }

    record Hero() {}

    record Tree(String name, List<Tree> children, Optional<Tree> twin, Tree parent) {}

    record Plain(int count, double share, boolean loud, String text, Mood mood, EntityId target, char letter) {}

    record Rich(
            Goods goods,
            Position at,
            Tree tree,
            Set<UUID> tickets,
            Map<Mood, List<Long>> byMood,
            Map<Integer, Instant> byNumber,
            Map<EntityId, Duration> byEntity,
            Map<String, LocalDate> byName,
            BigInteger huge) {}

    sealed interface Ability {}

    record Chain(Ability next) implements Ability {}

    record Heal(Id<Hero> target, BigDecimal share) implements Ability {}

    record Cast(Ability ability, Id<Hero> at, BigDecimal cost, Ability[] then, byte[] seed) {}

    @Test
    void aSealedFieldIsAChoiceOfVariantsEachWithAnExample() {
        Rulebook rules = new Rulebook(
                Game.define(
                        "spells",
                        all -> all.player(Hero.class, id -> new Hero()).onAction(Cast.class, (hero, cast) -> {})),
                "dev");
        List<Forms.FormField> fields = Forms.of(rules).actions().get(0).fields();

        assertThat(fields)
                .map(field -> field.control().name())
                .containsExactly("VARIANT", "ENTITY", "TEXT", "JSON", "TEXT");
        assertThat(fields.get(0).choices()).containsExactly("Chain", "Heal");
        ObjectNode record = Json.STRICT.createObjectNode();
        fields.forEach(field -> record.set(field.name(), field.example()));
        record.set("ability", fields.get(0).example().get(0));
        Cast cast = (Cast) rules.codecOf(Cast.class).readStrictly(record.toString());
        assertThat(cast.ability()).isEqualTo(new Chain(new Heal(Id.player("name"), new BigDecimal("0.00"))));
    }

    private final Forms forms = Forms.of(new Rulebook(
            Game.define(
                    "forms",
                    rules -> rules.player(Hero.class, id -> new Hero())
                            .onInput(Plain.class, (hero, plain) -> {})
                            .onAction(Rich.class, (hero, rich) -> {})),
            "dev"));

    @Test
    void eachFieldGetsTheControlOfItsType() {
        List<Forms.FormField> fields = forms.inputs().get(0).fields();

        assertThat(fields)
                .map(field -> field.control().name())
                .containsExactly("WHOLE", "FRACTION", "FLAG", "TEXT", "CHOICE", "ENTITY", "TEXT");
        assertThat(fields.get(4).choices()).containsExactly("CALM", "WILD");
        assertThat(forms.actions().get(0).fields().get(4).javaType()).isEqualTo("Map<Mood, List<Long>>");
    }

    @Test
    void aFormAsItIsFilledInPassesTheCheckOfWhatClientsSend() {
        assertThat(sent(forms.inputs().get(0), Plain.class).mood()).isEqualTo(Mood.CALM);
        Rich rich = sent(forms.actions().get(0), Rich.class);

        assertThat(rich.byMood()).isEqualTo(Map.of(Mood.CALM, List.of(0L)));
        assertThat(rich.tree().children()).isEmpty();
    }

    private static <T> T sent(Forms.Form form, Class<T> type) {
        ObjectNode record = Json.STRICT.createObjectNode();
        form.fields().forEach(field -> record.set(field.name(), field.example()));
        return Json.STRICT.readValue(record.toString(), type);
    }
}
