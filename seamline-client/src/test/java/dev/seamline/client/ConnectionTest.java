package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.client.TestMachine.Buy;
import dev.seamline.protocol.ClientFrame.Ack;
import dev.seamline.protocol.ClientFrame.Hello;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConnectionTest {
    private final TestMachine rig = new TestMachine();

    @Test
    void repeatsOneHelloUntilTheWelcomeThenBeats() {
        rig.accept();
        rig.pass(600);
        rig.client.receive(TestMachine.welcome(7, 0, 0, 0));
        rig.client.receive(TestMachine.welcome(7, 0, 0, 0));
        rig.pass(1000);

        assertThat(rig.times(Hello.class)).containsExactly(0L, 250L, 500L);
        assertThat(rig.frames(Hello.class)).containsOnly(rig.last(Hello.class));
        assertThat(rig.times(Ack.class)).containsExactly(600L, 1100L, 1600L);
        assertThat(rig.heard).containsExactly("connected");
    }

    @Test
    void resumesAtOnceThenBacksOffWithJitterUpToACap() {
        rig.online();
        Hello first = rig.last(Hello.class);
        for (int i = 0; i < 9; i++) {
            rig.cut();
            rig.accept();
        }

        List<Long> ceilings = List.of(0L, 100L, 200L, 400L, 800L, 1600L, 3200L, 3200L, 3200L);
        for (int i = 0; i < ceilings.size(); i++) {
            assertThat(rig.connectTimes.get(i + 1) - rig.connectTimes.get(i))
                    .isBetween(ceilings.get(i) / 2, ceilings.get(i));
        }
        assertThat(rig.last(Hello.class)).isEqualTo(new Hello(2, "token", TestMachine.SESSION, first.secret(), 10));

        rig.online().pass(600);
        rig.cut();
        rig.client.poll();
        assertThat(rig.open).isTrue();
        assertThat(rig.client.counters().reconnects()).isEqualTo(1);
    }

    @Test
    void replacesAConnectionThatIsSilentUnwelcomedOrNeverOpens() {
        TestMachine unwelcomed = new TestMachine();
        unwelcomed.accept();
        unwelcomed.pass(3000);
        assertThat(unwelcomed.connectTimes).containsExactly(0L, 3000L);

        for (TestMachine silent : List.of(new TestMachine().online(), new TestMachine())) {
            silent.pass(3000, () -> {});
            assertThat(silent.connectTimes).containsExactly(0L, 3000L);
        }

        rig.online().pass(60_000);
        assertThat(rig.connectTimes).containsExactly(0L);
    }

    @Test
    void retriesAtOnceOrLaterAsTheCloseCodeSays() {
        rig.online().client.receive(new ServerFrame.Close(CloseCode.RETRY, ""));
        rig.accept();
        assertThat(rig.nowMs).isZero();

        rig.client.receive(new ServerFrame.Close(CloseCode.UNAVAILABLE, ""));
        rig.accept();
        assertThat(rig.nowMs).isBetween(1600L, 3200L);
    }

    @Test
    void aFinalCloseStopsForGoodAndSaysThatOutcomesAreUnknown() {
        for (CloseCode code : List.of(CloseCode.REPLACED, CloseCode.UNAUTHORIZED, CloseCode.PROTOCOL_ERROR)) {
            TestMachine closed = new TestMachine().online();
            PendingAction action = closed.client.act(new Buy(1));
            closed.client.receive(new ServerFrame.Close(code, "why"));
            closed.client.close();

            assertThat(closed.client.poll()).isEqualTo(Long.MAX_VALUE);
            assertThat(closed.open).isFalse();
            assertThat(closed.heard).containsExactly("connected", "closed " + code);
            assertThatThrownBy(() -> action.future().getNow(null))
                    .hasCauseInstanceOf(OutcomeUnknownException.class)
                    .hasMessageContaining("unknown", "why");
            assertThatThrownBy(() -> closed.client.act(new Buy(1))).isInstanceOf(ClientClosedException.class);
            assertThat(closed.client.input(new Buy(1))).isZero();
        }
    }

    @Test
    void optionsAreCheckedAndHideTheToken() {
        assertThat(ClientOptions.of("hunter2").toString()).doesNotContain("hunter2");
        assertThatThrownBy(() -> ClientOptions.of("x".repeat(17_000))).hasMessageContaining("token has 17000 bytes");
        assertThatThrownBy(() -> ClientOptions.of("t").withResends(500, 100, 1)).hasMessageContaining("maxResendMs");
    }
}
