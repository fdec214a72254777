package dev.seamline.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import org.junit.jupiter.api.Test;

class PlayerSessionsTest {
    private static final int MANY = 1_000;
    private static final Stored EVENT = new Stored("Ding", 1, "{}");

    private final PlayerSessions sessions = new PlayerSessions();

    @Test
    void aLoginThatLostItsWelcomeFindsItsSessionByItsSecret() {
        Session first = logIn(11, 0);
        Session second = logIn(22, 0);

        assertThat(sessions.find(0, 11)).isSameAs(first);
        assertThat(sessions.find(second.number(), 11)).isSameAs(second);
        assertThat(sessions.find(0, 33)).isNull();
        assertThat(sessions.find(3, 11)).isNull();
    }

    @Test
    void theLeastRecentlyAttachedGoesFirstAndItsNumberIsNeverGivenAgain() {
        Session first = logIn(11, 0);
        logIn(22, 1);
        sessions.attach(first, 2, connection(), 2);

        assertThat(sessions.forget(0, 2, MANY)).isFalse();
        assertThat(sessions.forget(0, 1, MANY)).isTrue();

        assertThat(sessions.session()).isSameAs(first);
        assertThat(sessions.find(2, 22)).isNull();
        assertThat(sessions.generation()).isEqualTo(3);
        assertThat(sessions.start(22).number()).isEqualTo(3);
    }

    @Test
    void aSessionAgesFromWhenItLostItsConnection() {
        logIn(11, 0);
        logIn(22, 100);

        assertThat(sessions.forget(100, MANY, MANY)).isFalse();
        assertThat(sessions.forget(101, MANY, MANY)).isTrue();
        assertThat(sessions.forget(Long.MAX_VALUE, MANY, MANY)).isFalse();

        sessions.detach(200);
        assertThat(sessions.forget(200, MANY, MANY)).isFalse();
        assertThat(sessions.forget(201, MANY, MANY)).isTrue();
        assertThat(sessions.isBlank()).isFalse();
    }

    @Test
    void fullReceiptsCostOlderSessionsButNeverTheLatest() {
        logIn(11, 0).remember(new Receipt(1, 7, Outcome.APPLIED, null));
        Session latest = logIn(22, 0);
        latest.remember(new Receipt(1, 7, Outcome.APPLIED, null));
        sessions.detach(0);

        assertThat(sessions.forget(0, MANY, sessions.receiptBytes() + 1)).isFalse();
        assertThat(sessions.forget(0, MANY, sessions.receiptBytes())).isTrue();
        assertThat(sessions.forget(0, MANY, 1)).isFalse();
        assertThat(sessions.session()).isSameAs(latest);
    }

    @Test
    void aPlayerWithOnlyAnEventIsNotBlank() {
        assertThat(sessions.isBlank()).isTrue();

        sessions.events().add(EVENT, MANY);

        assertThat(sessions.isBlank()).isFalse();
    }

    @Test
    void allThatIsReadFromARowCountsAsStoredAndAgainstTheLimits() {
        Session session = logIn(11, 0);
        session.appliedInput(5);
        session.hadTurn("Buy", 4);
        sessions.events().add(EVENT, MANY);

        PlayerSessions read = RuntimeData.read("{\"seat\":" + Json.write(sessions) + ",\"unread\":"
                        + sessions.events().text() + "}")
                .sessions;
        read.loaded();

        assertThat(read.connection()).isEqualTo(connection());
        assertThat(read.session().storedInput()).isEqualTo(5);
        assertThat(read.session().lastInSequence("Buy")).isEqualTo(4);
        assertThat(read.events().after(0).number()).isEqualTo(1);
        assertThat(read.events().add(EVENT, 40))
                .as("a second event is too much for 40 bytes")
                .isTrue();
    }

    private Session logIn(long secretDigest, long nowMs) {
        Session session = sessions.start(secretDigest);
        sessions.attach(session, 1, connection(), nowMs);
        return session;
    }

    private static ConnectionRef connection() {
        return new ConnectionRef(new GatewayId(1, 0), 1);
    }
}
