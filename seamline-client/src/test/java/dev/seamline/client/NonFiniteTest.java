package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class NonFiniteTest {
    record Throw(List<Double> path, float force) {}

    @Test
    void aNanOrAnInfinityThrowsAtTheCallBeforeAnythingIsNumbered() {
        ClientMachine client = new TestMachine().online().client;

        for (Throw bad : List.of(new Throw(List.of(Double.NaN), 1), new Throw(List.of(), Float.POSITIVE_INFINITY))) {
            assertThatIllegalArgumentException().isThrownBy(() -> client.act(bad));
            assertThatIllegalArgumentException().isThrownBy(() -> client.input(bad));
        }

        assertThat(client.act(new Throw(List.of(), 1)).sequence()).isEqualTo(1);
        assertThat(client.input(new Throw(List.of(), 1))).isEqualTo(1);
    }
}
