package dev.seamline.core.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.seamline.api.DefinitionException;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.InvalidContentException;
import dev.seamline.api.Rules;
import dev.seamline.api.content.ContentFiles;
import dev.seamline.api.spec.ContentSpec;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContentReaderTest {
    enum Rarity {
        COMMON,
        VERY_RARE
    }

    record Item(
            String id,
            int price,
            double dropRate,
            Rarity rarity,
            boolean bound,
            List<String> tags,
            Optional<String> lore) {
        Item {
            if (price < 0) {
                throw new IllegalArgumentException("A price is at least 0.");
            }
        }
    }

    record Items(Map<String, Item> byId) {}

    record Drop(String item, int weight) {}

    record Loot(Map<String, List<Drop>> byMob, Set<String> bosses, Duration respawn, Goods purse) {}

    sealed interface Effect {}

    record Heal(List<Integer> ticks) implements Effect {}

    record Stun() implements Effect {}

    record Spell(int id, BigDecimal cost, Effect effect) {}

    record Spells(Map<Integer, Spell> byId) {}

    record Hero() {}

    private static final String HEADER = "id,price,dropRate,rarity,bound,tags,lore\n";
    private static final String ITEMS = HEADER + """
            sword,100,0.25,COMMON,false,sharp|iron,"Old, but good"
            épée,1200,1.5,VERY_RARE,true,,
            """;
    private static final String LOOT = """
            {
              "byMob": {"wolf": [{"item": "sword", "weight": 3}]},
              "bosses": ["wolf"],
              "respawn": "PT30S",
              "purse": {"gold": 5}
            }
            """;
    private static final List<ContentSpec> SPECS = specs(rules -> {
        rules.content(Items.class, "items.csv");
        rules.content(Loot.class, "loot.json")
                .check((loot, check) -> loot.byMob()
                        .forEach((mob, drops) -> drops.forEach(drop -> check.require(
                                check.content(Items.class).byId().containsKey(drop.item()),
                                mob + " drops " + drop.item() + ", which is no item."))));
    });

    private static List<ContentSpec> specs(Consumer<Rules> content) {
        return Game.define("game", content.andThen(rules -> rules.player(Hero.class, id -> new Hero())))
                .spec()
                .content();
    }

    private static Draft draft(String items, String loot) {
        return Draft.of(SPECS, Map.of("items.csv", items, "loot.json", loot), Content.NONE);
    }

    private static List<String> problems(String items, String loot) {
        return catchThrowableOfType(InvalidContentException.class, () -> draft(items, loot))
                .problems();
    }

    record Tax(BigDecimal rate, Id<Hero> collector) implements Effect {}

    record Laws(List<Effect> effects) {}

    record Tiles(int[] rows) {}

    @Test
    void variantsDecimalsAndTypedIdsAreReadAndArraysAreRefused() {
        List<ContentSpec> specs = specs(rules -> rules.content(Laws.class, "laws.json"));
        String laws = "{\"effects\": [{\"rate\": 0.10, \"$type\": \"Tax\", \"collector\": \"player/ada\"}]}";

        assertThat(Draft.of(specs, Map.of("laws.json", laws), Content.NONE)
                        .content()
                        .get(Laws.class)
                        .effects())
                .containsExactly(new Tax(new BigDecimal("0.10"), Id.player("ada")));
        assertThatThrownBy(() -> Draft.of(specs, Map.of("laws.json", laws.replace("player/", "Inn/")), Content.NONE))
                .hasMessageContaining("effects.collector: It must be an ID of the kind player");
        assertThatThrownBy(() -> Draft.of(specs, Map.of("laws.json", laws.replace("Tax", "Toll")), Content.NONE))
                .hasMessageContainingAll("Toll", "Tax");
        assertThatThrownBy(() -> specs(rules -> rules.content(Tiles.class, "tiles.json")))
                .hasMessageContaining("Use a List");
    }

    record Toll(String road, List<BigDecimal> rates, Effect effect) {}

    record Tolls(List<Toll> rows) {}

    @Test
    void aDecimalInTheJsonOfACellKeepsEachDigit() {
        String csv = """
                road;rates;effect
                north;[0.10, 12345678901234567890.123456789];{"rate": 1e400, "$type": "Tax", "collector": "player/ada"}
                """;

        assertThat(Draft.of(specs(rules -> rules.content(Tolls.class, "t.csv")), Map.of("t.csv", csv), Content.NONE)
                        .content()
                        .get(Tolls.class)
                        .rows())
                .containsExactly(new Toll(
                        "north",
                        List.of(new BigDecimal("0.10"), new BigDecimal("12345678901234567890.123456789")),
                        new Tax(new BigDecimal("1e400"), Id.player("ada"))));
    }

    record Curves(Map<Integer, Map<Long, Integer>> byLevel) {}

    @Test
    void twoSpellingsOfOneKeyAreRefused() {
        List<ContentSpec> specs = specs(rules -> rules.content(Curves.class, "c.json"));
        String curves = "{\"byLevel\": {\"1\": {\"1\": 5, \"2\": 6}, \"2\": {\"1\": 7}}}";

        assertThat(Draft.of(specs, Map.of("c.json", curves), Content.NONE)
                        .content()
                        .get(Curves.class)
                        .byLevel())
                .hasSize(2);
        assertThatThrownBy(
                        () -> Draft.of(specs, Map.of("c.json", curves.replace("\"2\": {", "\"01\": {")), Content.NONE))
                .hasMessageContaining("The key \"1\" is there twice");
    }

    record Fragile(int level) {
        Fragile {
            if (level == 1) {
                throw new NoClassDefFoundError("Curve");
            }
        }
    }

    /** Were it thrown, a server would never have tried the version, and entities that had read it would wait for ever. */
    @Test
    void anErrorInTheGamesCodeRefusesTheVersion() {
        List<ContentSpec> specs =
                specs(rules -> rules.content(Fragile.class, "f.json").check((fragile, check) -> {
                    throw new ExceptionInInitializerError("Curve");
                }));

        for (String json : List.of("{\"level\": 1}", "{\"level\": 2}")) {
            assertThatThrownBy(() -> ContentReader.read(specs, Map.of("f.json", json), Content.NONE))
                    .isInstanceOf(InvalidContentException.class)
                    .hasMessageContainingAll("f.json", "Curve");
        }
    }

    @Test
    void filesBecomeRecordsThatCannotBeChanged() {
        Content content = draft(ITEMS, LOOT).content();
        Map<String, Item> items = content.get(Items.class).byId();
        Item sword = new Item(
                "sword", 100, 0.25, Rarity.COMMON, false, List.of("sharp", "iron"), Optional.of("Old, but good"));
        assertThat(items.values())
                .containsExactly(
                        sword, new Item("épée", 1200, 1.5, Rarity.VERY_RARE, true, List.of(), Optional.empty()));
        Loot loot = content.get(Loot.class);
        assertThat(loot)
                .isEqualTo(new Loot(
                        Map.of("wolf", List.of(new Drop("sword", 3))),
                        Set.of("wolf"),
                        Duration.ofSeconds(30),
                        Goods.of("gold", 5)));
        List<Runnable> changes = List.of(
                items::clear,
                () -> items.values().forEach(item -> item.tags().clear()),
                () -> loot.byMob().values().forEach(List::clear),
                loot.bosses()::clear);
        changes.forEach(change -> assertThatThrownBy(change::run).isInstanceOf(UnsupportedOperationException.class));
    }

    @Test
    void aTableMeansTheSameHoweverASpreadsheetSavesIt() {
        Items clean = draft(ITEMS, LOOT).content().get(Items.class);
        String german = """
                sep=;
                ID;Price;Drop rate;RARITY;bound;tags;lore;# Notes;;

                sword ;100,00;0,25;common;FALSE;sharp | iron;Old, but good;ask Ben;;
                ;;;;;;;;;
                épée;1200;1,5;Very rare;TRUE
                """;
        for (String saved : List.of(german, german.substring(6).replace(';', '\t'), ITEMS.strip())) {
            assertThat(draft(saved, LOOT).content().get(Items.class)).isEqualTo(clean);
        }
        assertThat(draft('\uFEFF' + ITEMS.replace("\n", "\r\n"), '\uFEFF' + LOOT)
                        .digest())
                .isEqualTo(draft(ITEMS, LOOT).digest());
    }

    @Test
    void eachMistakeInATableIsNamedByRowAndField() {
        assertThat(problems(ITEMS + """

                        a,"1,200",12%,COMMON,maybe,x||y,
                        b,,"1,500",COMMON,true,,
                        c,3000000000,1,COMMON,true,,
                        sword,1,1,COMMON,true,,
                        d,1,1,COMON,true,,
                        e,-1,1,COMMON,true,,
                        f,1,1,COMMON,true,,Old, but good
                        """, LOOT))
                .containsExactlyInAnyOrder(
                        "items.csv, row 5, price: '1,200' must be a whole number in plain digits, with no unit, exponent or thousands separator.",
                        "items.csv, row 5, dropRate: '12%' must be a number such as 0.25, with no unit, percent sign or thousands separator.",
                        "items.csv, row 5, bound: 'maybe' must be true or false.",
                        "items.csv, row 5, tags: 'x||y' has an empty element. Remove a |.",
                        "items.csv, row 6, price: It is empty. Fill it in, or make the record's field an Optional.",
                        "items.csv, row 6, dropRate: '1,500' could be thousands or a fraction. Write 1500 or 1,5000.",
                        "items.csv, row 7, price: '3000000000' is out of the range of int.",
                        "items.csv, row 8, id: 'sword' is in row 2 too. Keep one.",
                        "items.csv, row 9, rarity: There is no Rarity 'COMON'. Did you mean COMMON?",
                        "items.csv, row 10: A price is at least 0.",
                        "items.csv, row 11: Cell 8, 'but good', has no header. Name its column, or put quotes around a cell that holds the separator.");
    }

    @Test
    void aHeaderMustNameEachFieldOnce() {
        assertThat(problems(ITEMS.replace("price", "prize").replace("lore", "Tags"), LOOT))
                .satisfiesExactly(
                        problem ->
                                assertThat(problem).contains("row 1: There is no column 'prize'. Did you mean price?"),
                        problem -> assertThat(problem).contains("row 1, tags: The column is there twice"),
                        problem -> assertThat(problem).contains("row 1, price: The column is missing"));
        assertThat(problems("Our items\n" + ITEMS, LOOT).get(0)).contains("The first row must name the columns");
        assertThat(problems(ITEMS + "\"open,1\n", LOOT).get(0)).contains("row 4: It is not valid CSV");
        assertThat(problems("", " ")).hasSize(2).allMatch(problem -> problem.contains("It is empty"));
    }

    @Test
    void eachMistakeInJsonIsNamedByLineAndField() {
        Map<String, String> byWeight = Map.of(
                ", \"weight\": 3, \"wieght\": 3",
                        "line 2, byMob.wolf[0].wieght: There is no field 'wieght'. Did you mean weight?",
                "", "line 2, byMob.wolf[0].weight: It is missing.",
                ", \"weight\": null", "line 2, byMob.wolf[0].weight: It is null.",
                ", \"weight\": 3.5", "line 2, byMob.wolf[0].weight: It must be a whole number",
                ", \"weight\": \"3\"", "line 2, byMob.wolf[0].weight: It must be a whole number",
                ", \"weight\": 3000000000", "out of range",
                ", \"weight\": 3, \"weight\": 4", "The key \"weight\" is there twice.",
                ", \"weight\": 3,", "line 2, byMob.wolf[0]: It is not valid JSON");
        byWeight.forEach((weight, problem) -> assertThat(problems(ITEMS, LOOT.replace(", \"weight\": 3", weight)))
                .singleElement()
                .asString()
                .startsWith("loot.json, line 2")
                .contains(problem));
        assertThat(problems(ITEMS, LOOT.replace("\"bosses\": [\"wolf\"],", "")).get(0))
                .contains("bosses: It is missing");
        assertThat(problems(ITEMS, LOOT.replace("[\"wolf\"]", "[null]")).get(0)).contains("bosses: It holds a null");
        assertThat(problems(ITEMS, LOOT.replace("\"sword\"", "7")).get(0)).contains("It must be text in quotes");
        assertThat(problems(ITEMS, LOOT.replace("\"PT30S\"", "30")).get(0)).contains("respawn: It must be a duration");
    }

    @Test
    void aMistakeInJsonGivesNoAdviceOnTheParsersSettings() {
        assertThat(problems(ITEMS, LOOT.replace(": 3}", ": NaN}")).get(0)).endsWith("Non-standard token 'NaN'.");
        assertThat(problems(ITEMS, "// Wolves\n" + LOOT).get(0)).endsWith("comment.");
    }

    @Test
    void theGamesChecksSeeTheOtherFilesEvenIfTheirOwnIsUnchanged() {
        Content earlier = draft(ITEMS, LOOT).content();
        Map<String, String> files = Map.of("items.csv", ITEMS.replace("sword", "axe"), "loot.json", LOOT);
        assertThatThrownBy(() -> Draft.of(SPECS, files, earlier))
                .hasMessageContaining("loot.json: wolf drops sword, which is no item.");
    }

    @Test
    void aVersionHasJustTheGamesFiles() {
        assertThatThrownBy(() -> Draft.of(SPECS, Map.of("item.csv", ITEMS, "loot.json", LOOT), Content.NONE))
                .hasMessageContaining("There is no content file 'item.csv'. Did you mean items.csv?");
        assertThatThrownBy(() -> Draft.of(SPECS, Map.of("Items.CSV", ITEMS), Content.NONE))
                .hasMessage(
                        "The content is not valid:\n- loot.json: The file is missing. A version holds all of the game's files.");
        assertThat(problems(ITEMS, " ".repeat(ContentFiles.MAX_FILE_BYTES) + LOOT)
                        .get(0))
                .contains("at most 16777216 bytes");
    }

    @Test
    void fiftyThousandItemsAreReadAndNotReadAgainWhenAnotherFileChanges() {
        String many = ITEMS
                + IntStream.range(2, 50_000)
                        .mapToObj(i -> "item" + i + "," + i + ",0.5,COMMON,true,a|b,Some lore\n")
                        .collect(Collectors.joining());
        Content first = draft(many, LOOT).content();
        assertThat(first.get(Items.class).byId()).hasSize(50_000).containsKey("item49999");
        Content second = Draft.of(SPECS, Map.of("items.csv", many, "loot.json", LOOT.replace("30S", "9S")), first)
                .content();
        assertThat(second.get(Items.class)).isSameAs(first.get(Items.class));
        assertThat(second.get(Loot.class).respawn()).hasSeconds(9);
        assertThat(problems(many.replace("true", "x"), LOOT)).hasSize(51).endsWith("And 49949 more.");
    }

    @Test
    void aCellHoldsAVariantAsJsonAndADecimalExactly() {
        List<ContentSpec> specs = specs(rules -> rules.content(Spells.class, "spells.csv"));
        String table = """
                id;cost;effect
                07;0,10;{"$type": "Heal", "ticks": [1]}
                """;
        Map<Integer, Spell> spells = Draft.of(specs, Map.of("spells.csv", table), Content.NONE)
                .content()
                .get(Spells.class)
                .byId();
        assertThat(spells).isEqualTo(Map.of(7, new Spell(7, new BigDecimal("0.10"), new Heal(List.of(1)))));
        assertThatThrownBy(() -> spells.values()
                        .forEach(spell -> ((Heal) spell.effect()).ticks().clear()))
                .isInstanceOf(UnsupportedOperationException.class);
        String wrong = table + """
                7;1;{"$type": "Stun"}
                8;1;{"$type": "Heel"}
                9;1;{"$type": "Heal"}
                """;
        assertThatThrownBy(() -> Draft.of(specs, Map.of("spells.csv", wrong), Content.NONE))
                .hasMessageContainingAll(
                        "row 3, id: '7' is in row 2 too",
                        "row 4, effect",
                        "Heal, Stun",
                        "row 5, effect.ticks: It is missing");
    }

    @Test
    void aDefinitionThatCannotWorkIsRefused() {
        assertThatThrownBy(() -> specs(rules -> rules.content(Loot.class, "loot.csv")))
                .isInstanceOf(DefinitionException.class)
                .hasMessageContaining("Give it one field");
        assertThatThrownBy(() -> specs(rules -> rules.content(Loot.class, "../loot.json")))
                .hasMessageContaining("with no folder");
        assertThatThrownBy(() -> specs(rules -> {
                    rules.content(Loot.class, "a.json");
                    rules.content(Loot.class, "b.json");
                }))
                .hasMessageContaining("repeats");
    }
}
