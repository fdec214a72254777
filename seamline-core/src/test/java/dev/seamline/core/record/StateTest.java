package dev.seamline.core.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.RecordRules;
import dev.seamline.api.spec.RecordSpec;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Stored states that read back in another shape than they were written in. */
class StateTest {
    record Offer(String seller, Goods price) {}

    record Market(Set<Offer> offers) {
        Market {
            offers = Set.copyOf(offers);
        }
    }

    record Gear(String name) {}

    record Rack(List<Gear> sorted) {
        Rack {
            sorted = sorted.stream().sorted(Comparator.comparing(Gear::name)).toList();
        }
    }

    record Hero(int hp, Optional<Rack> rack, Map<String, Gear> worn) {}

    record Shouter(List<Gear> loud) {
        Shouter {
            loud = loud.stream().map(gear -> new Gear(gear.name() + "!")).toList();
        }
    }

    record Scores(Map<String, Integer> byMap) {
        Scores {
            byMap = Map.of("meadow", byMap.get("meadow"));
        }
    }

    record Stats(int hp) {}

    record Tool(String id, int wear) {}

    record Outfit(Stats stats, Map<String, Tool> worn, List<Tool> bag) {}

    record Lap(double best, int laps) {}

    record Kit(Set<String> tags) {}

    record Shelf(Set<Kit> kits) {}

    record Camp(Position at) {}

    private static RecordCodec codecOf(Class<? extends Record> type) {
        return new RecordCodec(RecordSpec.of(type, RecordRules.nameOf(type), List.of()), new ItemUpgrader(Map.of()));
    }

    private static State read(Class<? extends Record> type, String json) {
        return State.read(codecOf(type), 1, json.replace('\'', '"'));
    }

    private static String jsonOf(State state) {
        return state.json().replace('"', '\'');
    }

    @Test
    void theElementsOfASetKeepTheirOwnGoodsInAnyOrder() {
        String ada = "{'seller':'ada','price':{'gold':5}}";
        String bob = "{'seller':'bob','price':{'gem':1}}";

        for (String offers : List.of(ada + ',' + bob, bob + ',' + ada)) {
            State state = read(Market.class, "{'offers':[" + offers + "]}");

            assertThat(jsonOf(state)).contains(ada, bob);
        }
    }

    @Test
    void anUnknownFieldStaysWithItsElementWhenTheOrderChanges() {
        String axe = "{'name':'axe','level':1}";
        String bow = "{'name':'bow','level':2}";
        String worn = "'worn':{'head':{'name':'cap','level':3}}";

        State state = read(Hero.class, "{'hp':9,'rack':{'sorted':[" + bow + ',' + axe + "]}," + worn + ",'mana':4}");
        Hero hero = (Hero) state.value();

        String rest = ",'rack':{'sorted':[" + axe + ',' + bow + "]}," + worn + ",'mana':4}";
        assertThat(jsonOf(state)).isEqualTo("{'hp':9" + rest);
        assertThat(jsonOf(state.with(new Hero(8, hero.rack(), hero.worn())))).isEqualTo("{'hp':8" + rest);
    }

    @Test
    void aConstructorThatEditsAtEachReadIsRefused() {
        assertThatThrownBy(() -> read(Shouter.class, "{'loud':[{'name':'axe'}]}"))
                .hasMessageContaining("each load would change them again");
    }

    private static final String KIT = "{'stats':{'hp':1,'luck':9},'worn':{'head':{'id':'cap','wear':0,'runes':1}},"
            + "'bag':[{'id':'axe','wear':0,'runes':2},{'id':'axe','wear':0,'runes':3},{'id':'mud','wear':0,'runes':0}]}";

    /** The unknown fields after a change of the kit: its luck, and the runes of each tool. */
    private static String after(UnaryOperator<Outfit> change) {
        State state = read(Outfit.class, KIT);
        return jsonOf(state.with(change.apply((Outfit) state.value()))).replaceAll("'(id|wear|runes|hp|luck)':|'", "");
    }

    private static String afterInPlace(Consumer<Outfit> change) {
        return after(outfit -> {
            change.accept(outfit);
            return outfit;
        });
    }

    @Test
    void equalElementsAreToldApartByIdentity() {
        assertThat(afterInPlace(outfit -> outfit.bag().remove(0))).endsWith("bag:[{axe,0,3},{mud,0,0}]}");
        assertThat(afterInPlace(outfit -> outfit.bag().remove(1))).endsWith("bag:[{axe,0,2},{mud,0,0}]}");
    }

    @Test
    void anEditedElementKeepsItsFieldWhereverItGoes() {
        assertThat(afterInPlace(outfit -> {
                    Tool axe = outfit.bag().remove(1);
                    outfit.bag().add(0, new Tool(axe.id(), 5));
                    outfit.bag().add(new Tool("rope", 0));
                }))
                .endsWith("bag:[{axe,5,3},{axe,0,2},{mud,0,0},{rope,0}]}");
    }

    @Test
    void recordsThatChangePlacesTakeTheirFieldsAlong() {
        assertThat(afterInPlace(outfit ->
                        outfit.bag().add(outfit.worn().put("head", outfit.bag().remove(0)))))
                .endsWith("worn:{head:{axe,0,2}},bag:[{axe,0,3},{mud,0,0},{cap,0,1}]}");
    }

    @Test
    void aRecordOfNumbersIsKnownByItsPlace() {
        assertThat(after(outfit -> new Outfit(new Stats(2), outfit.worn(), outfit.bag())))
                .startsWith("{stats:{2,9},");
    }

    @Test
    void anElementWhoseUnknownFieldHoldsNothingMayBeReplaced() {
        assertThat(afterInPlace(outfit -> outfit.bag().set(2, new Tool("rope", 0))))
                .endsWith("{axe,0,3},{rope,0}]}");
    }

    @Test
    void whereAnEditCannotBeToldFromAReplacementNothingIsGuessed() {
        List<Consumer<Outfit>> doubtful = List.of(
                outfit -> outfit.bag().set(0, new Tool("club", 0)),
                outfit -> outfit.bag().set(0, new Tool("axe", 1)),
                outfit -> outfit.worn().put("head", new Tool("crown", 0)),
                outfit -> {
                    Tool axe = outfit.bag().remove(0);
                    outfit.bag().addAll(List.of(new Tool(axe.id(), 1), new Tool(axe.id(), 2)));
                });
        doubtful.forEach(change ->
                assertThatThrownBy(() -> afterInPlace(change)).hasMessageContaining("field runes of a newer build"));
    }

    @Test
    void aNaNThatWasStoredFailsNoLaterWrite() {
        State state = read(Lap.class, "{'best':'Infinity','laps':0}");

        State next = state.with(new Lap(Double.POSITIVE_INFINITY, 1)).with(new Lap(9.5, 2));

        assertThatThrownBy(() -> next.with(new Lap(Double.NaN, 3))).hasMessageStartingWith("Lap.best is NaN");
    }

    @Test
    void anElementIsTheSameWhateverTheOrderOfASetInIt() {
        State state = read(Shelf.class, "{'kits':[{'tags':['a','b'],'level':1}]}");

        Shelf more = new Shelf(inOrder(new Kit(inOrder("b", "a")), new Kit(Set.of())));

        assertThat(jsonOf(state.with(more))).isEqualTo("{'kits':[{'tags':['b','a'],'level':1},{'tags':[]}]}");
    }

    @Test
    void aKnownFieldThatIsNoLongerWrittenDoesNotComeBack() {
        State state = read(Camp.class, "{'at':{'x':1.0,'y':2.0,'z':3.0,'space':'cave'},'tents':2}");

        State moved = state.with(new Camp(Position.of(1, 2)));

        assertThat(read(Camp.class, moved.json()).value()).isEqualTo(new Camp(Position.of(1, 2)));
        assertThat(jsonOf(moved)).endsWith("'tents':2}");
    }

    @SafeVarargs
    private static <E> Set<E> inOrder(E... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (E element : elements) {
            set.add(element);
        }
        return set;
    }

    @Test
    void aKeyThatAConstructorDropsIsNoUnknownField() {
        assertThat(jsonOf(read(Scores.class, "{'byMap':{'cave':1,'meadow':2}}")))
                .isEqualTo("{'byMap':{'meadow':2}}");
    }
}
