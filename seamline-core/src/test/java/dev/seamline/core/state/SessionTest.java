package dev.seamline.core.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.protocol.Outcome;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SessionTest {
    private final Session session = new Session(1, 42);

    @Test
    void anActionBelowTheFloorStaysAnsweredWithoutItsReceipt() {
        session.remember(receipt(1));
        session.remember(receipt(3));

        assertThat(session.forgetBelow(3)).isTrue();

        assertThat(session.receipt(1)).isNull();
        assertThat(session.receipt(3)).isEqualTo(receipt(3));
        assertThat(LongStream.rangeClosed(1, 4).filter(session::hasAnswered)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void theFloorNeverFalls() {
        session.forgetBelow(3);

        assertThat(session.forgetBelow(3)).isFalse();
        assertThat(session.forgetBelow(2)).isFalse();
        assertThat(session.floor()).isEqualTo(3);
    }

    @Test
    void noActionGetsASecondAnswer() {
        session.remember(receipt(2));
        session.forgetBelow(2);

        assertThatThrownBy(() -> session.remember(receipt(1))).hasMessageContaining("one answer");
        assertThatThrownBy(() -> session.remember(receipt(2))).hasMessageContaining("one answer");
    }

    @Test
    void anInputCountsAsStoredOnlyOnceItsOwnBatchHasCommitted() {
        session.appliedInput(5);
        session.seal();
        session.appliedInput(9);
        assertThat(session.storedInput()).isZero();

        session.commit();

        assertThat(session.storedInput()).isEqualTo(5);
    }

    private static Receipt receipt(long sequence) {
        return new Receipt(sequence, 7, Outcome.APPLIED, null);
    }
}
