package dev.seamline.core.engine.handler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.spec.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientValuesTest {
    record Named(String name) {}

    record Counted(long count, double share) {}

    record Packed(Map<String, List<Optional<Named>>> parts) {}

    @ParameterizedTest
    @CsvSource({
        "ada, player/ada, true",
        "ada, player/bob, false",
        "'', '', true",
        "'', player/, true",
        "'', player/bob, false"
    })
    void aBadNameInAnInputIsTheClientsOnlyIfItSentPartOfIt(String sent, String wrong, boolean clients) {
        assertThat(ClientValues.explain(new Named(sent), Trigger.INPUT, wrong)).isEqualTo(clients);
        assertThat(ClientValues.explain(new Named(sent), Trigger.ACTION, wrong)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"0, 0, true", "-2, -20, true", "2, -20, false", "-2, 0, false", "2, 0, false"})
    void aBadAmountInAnInputIsTheClientsOnlyIfItsNumberLeadsThere(long sent, long wrong, boolean clients) {
        assertThat(ClientValues.explain(new Counted(sent, -0.5), Trigger.INPUT, wrong))
                .isEqualTo(clients);
        assertThat(ClientValues.explain(new Counted(sent, -0.5), Trigger.ACTION, wrong))
                .isTrue();
    }

    @Test
    void anActionWithNoFieldOfThatSortIsNotToBlame() {
        assertThat(ClientValues.explain(new Counted(1, 1), Trigger.ACTION, "gold"))
                .isFalse();
        assertThat(ClientValues.explain(new Named("gold"), Trigger.ACTION, 0L)).isFalse();
        assertThat(ClientValues.explain(new Named("gold"), Trigger.ACTION, null))
                .isFalse();
    }

    @Test
    void aBadReachIsTheClientsUnlessItsInputWasEmptyAndItWouldNotHear() {
        assertThat(ClientValues.explain(new Named("ada"), Trigger.INPUT, 99.0)).isTrue();
        assertThat(ClientValues.explain(new Packed(Map.of()), Trigger.INPUT, 99.0))
                .isFalse();
        assertThat(ClientValues.explain(new Packed(Map.of()), Trigger.ACTION, 99.0))
                .isTrue();
    }

    @Test
    void keysElementsAndInnerRecordsCountToo() {
        Packed packed = new Packed(Map.of("key", List.of(Optional.of(new Named("ada")), Optional.empty())));

        assertThat(ClientValues.explain(packed, Trigger.INPUT, "key")).isTrue();
        assertThat(ClientValues.explain(packed, Trigger.INPUT, "ada")).isTrue();
        assertThat(ClientValues.explain(packed, Trigger.INPUT, null)).isTrue();
        assertThat(ClientValues.explain(packed, Trigger.INPUT, "bob")).isFalse();
    }
}
