package dev.seamline.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.spec.RecordSpec;
import dev.seamline.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a handler is lent is what a read of the stored JSON would give it, however the game made the value. */
class LentValuesTest {
    record Quest(String title, Optional<String> giver) {}

    record Journal(List<Quest> open, Map<String, Quest> done) {}

    record Deck(List<String> cards, List<String> played) {
        Deck {
            cards.sort(null);
            cards = List.copyOf(cards);
        }
    }

    record Banner(String id, int rank) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Banner banner && banner.id.equals(id);
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }
    }

    record Hall(List<Banner> hung, Set<Banner> owned, Map<String, Banner> worn) {}

    record Pet(String name, List<String> tricks) {}

    record Farm(Set<Pet> pets, Map<String, List<String>> left, Map<String, List<String>> right) {}

    private static State stateOf(Record value) {
        return State.of(
                new RecordCodec(RecordSpec.of(value.getClass(), "Any", List.of()), new ItemUpgrader(Map.of())), value);
    }

    @Test
    @SuppressWarnings({"NullAway", "NullOptional"}) // Nothing checks a game's nulls.
    void anOptionalThatWasLeftNullIsEmpty() {
        Quest quest = new Quest("Rats", null);

        Journal journal = (Journal)
                stateOf(new Journal(List.of(quest), Map.of("rats", quest))).value();

        Quest read = new Quest("Rats", Optional.empty());
        assertThat(journal).isEqualTo(new Journal(List.of(read), Map.of("rats", read)));
    }

    @Test
    void aConstructorMaySortItsArgumentBeforeItCopiesIt() {
        State state = stateOf(new Deck(new ArrayList<>(List.of("b", "a")), List.of()));
        Deck deck = (Deck) state.value();

        deck.played().add("a");

        assertThat(state.with(deck).json()).isEqualTo("{\"cards\":[\"a\",\"b\"],\"played\":[\"a\"]}");
    }

    @Test
    void aChangeThatARecordsOwnEqualsIgnoresIsKept() {
        Banner was = new Banner("lion", 1);
        Banner is = new Banner("lion", 2);
        State state = stateOf(new Hall(List.of(was), Set.of(was), Map.of("left", was)));
        Hall hall = (Hall) state.value();

        hall.hung().set(0, is);
        hall.owned().remove(was);
        hall.owned().add(is);
        hall.worn().put("left", is);

        assertThat(state.with(hall).json())
                .isEqualTo(stateOf(new Hall(List.of(is), Set.of(is), Map.of("left", is)))
                        .json());
    }

    @Test
    void aCollectionInTwoFieldsOrTwoEntitiesBecomesOneForEach() {
        State first = stateOf(new Farm(Set.of(new Pet("mule", List.of())), Map.of("a", List.of("hay")), Map.of()));
        Farm lent = (Farm) first.value();
        Farm shared = new Farm(lent.pets(), lent.left(), lent.left());
        State one = first.with(shared);
        State other = stateOf(shared);
        String before = other.json();
        Farm farm = (Farm) one.value();

        farm.left().values().forEach(feed -> feed.add("oats"));
        farm.pets().forEach(pet -> pet.tricks().add("kick"));
        lent.left().keySet().clear();

        assertThat(one.with(farm).json())
                .isEqualTo(stateOf(new Farm(
                                Set.of(new Pet("mule", List.of("kick"))),
                                Map.of("a", List.of("hay", "oats")),
                                Map.of("a", List.of("hay"))))
                        .json());
        assertThat(Json.write(other.value())).isEqualTo(before).isEqualTo(one.json());
    }
}
