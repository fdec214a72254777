package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.client.PendingAction.State;
import dev.seamline.client.TestMachine.Buy;
import dev.seamline.client.TestMachine.Sell;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ClientFrame.Act;
import dev.seamline.protocol.ClientFrame.Hello;
import dev.seamline.protocol.ClientFrame.Lookup;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.TextPatch;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ActionsTest {
    private static final Payload BUY_ONE = new Payload("Buy", "{\"count\":1}");

    private final TestMachine rig = new TestMachine().online();

    @Test
    void keepsTheFirstAnswerAndIgnoresStrays() {
        PendingAction action = rig.client.act(new Buy(1));
        rig.answer(2);
        rig.client.receive(new ServerFrame.Answer(1, Outcome.APPLIED, "{\"count\":3}"));
        rig.client.receive(new ServerFrame.Answer(1, Outcome.EXPIRED, "late"));
        action.resend();
        rig.pass(10_000);

        assertThat(action.future().getNow(null).result(Sell.class)).isEqualTo(new Sell(3));
        assertThat(action.state()).isEqualTo(State.ANSWERED);
        assertThat(action.session()).isEqualTo(TestMachine.SESSION);
        assertThat(rig.frames(Act.class)).containsExactly(new Act(1, 1, 0, 0, Aim.NONE, BUY_ONE));
        assertThat(rig.heard).containsExactly("connected", "APPLIED 1");
    }

    @Test
    void aRefusalHasAReasonAndNoResult() {
        ActionResult refused = new ActionResult(Outcome.REJECTED, "no gold");
        assertThat(refused.applied()).isFalse();
        assertThat(refused.reason()).isEqualTo("no gold");
        assertThatThrownBy(() -> refused.result(Buy.class)).hasMessageContaining("no gold");
        assertThat(new ActionResult(Outcome.KEY_USED, "{\"count\":1}").result(Buy.class))
                .isEqualTo(new Buy(1));
    }

    @Test
    void backsOffThenChecksByLookup() {
        PendingAction action = rig.client.act(new Buy(1));
        rig.pass(10_000);

        assertThat(rig.times(Act.class)).containsExactly(0L, 250L, 750L, 1750L, 3750L);
        assertThat(rig.times(Lookup.class)).containsExactly(5750L, 7750L, 9750L);
        assertThat(rig.heard).containsExactly("connected", "checking 1 at 5750");
        assertThat(action.future()).isNotDone();

        action.resend();
        action.lookup();
        assertThat(rig.client.counters()).isEqualTo(new ClientCounters(5, 4, 0, 0));
    }

    @Test
    void checksByResendIfAsked() {
        TestMachine resending = new TestMachine(
                ClientOptions.of("t").withResends(100, 1000, 2).withChecking(ClientOptions.Checking.RESEND));
        resending.online().client.act(new Buy(1));
        resending.pass(2500);

        assertThat(resending.times(Act.class)).containsExactly(0L, 100L, 300L, 1300L, 2300L);
        assertThat(resending.frames(Lookup.class)).isEmpty();
    }

    @Test
    void triesPassWhileOfflineAndTheWelcomeResends() {
        rig.cut();
        PendingAction action = rig.client.act(new Buy(1));
        rig.pass(6000);
        assertThat(action.state()).isEqualTo(State.CHECKING);
        assertThat(rig.frames(Act.class)).isEmpty();

        rig.online();
        rig.cut();
        rig.online();
        assertThat(rig.frames(Act.class)).extracting(Act::sequence).containsExactly(1L, 1L);
    }

    @Test
    void theResendAfterAnOutageGetsItsTimeBeforeALookup() {
        rig.cut();
        rig.client.act(new Buy(1));
        rig.pass(7700);
        rig.online();

        rig.pass(1999);
        assertThat(rig.frames(Lookup.class)).isEmpty();
        rig.pass(1);
        assertThat(rig.frames(Lookup.class)).hasSize(1);
    }

    @Test
    void anActionThatWaitedBehindTheWindowGetsItsTimeBeforeALookup() {
        for (int i = 0; i < 5; i++) {
            rig.client.act(new Buy(1));
        }
        rig.pass(7700);
        for (int sequence = 1; sequence < 5; sequence++) {
            rig.answer(sequence);
        }
        rig.sent.clear();

        rig.pass(2000);

        assertThat(rig.times(Lookup.class)).containsExactly(9700L);
    }

    @Test
    void aResendByHandGetsItsTimeBeforeALookup() {
        PendingAction action = rig.client.act(new Buy(1));
        rig.pass(7700);

        action.resend();
        rig.pass(2000);

        assertThat(rig.times(Lookup.class)).containsExactly(5750L, 9700L);
    }

    @Test
    void theWindowMovesOnlyWithItsOldestActionAndTheQueueIsBounded() {
        TestMachine small = new TestMachine(ClientOptions.of("t").withMaxQueuedActions(3)).online();
        for (int i = 0; i < 7; i++) {
            small.client.act(new Buy(1));
        }
        assertThatThrownBy(() -> small.client.act(new Buy(1))).isInstanceOf(ActionQueueFullException.class);
        small.answer(2);
        small.answer(7);
        assertThat(small.frames(Act.class)).extracting(Act::sequence).containsExactly(1L, 2L, 3L, 4L);

        small.sent.clear();
        small.answer(1);
        assertThat(small.frames(Act.class))
                .containsExactly(new Act(5, 3, 4, 0, Aim.NONE, BUY_ONE), new Act(6, 3, 5, 0, Aim.NONE, BUY_ONE));
        assertThat(small.client.act(new Buy(1)).sequence()).isEqualTo(8);
        assertThat(small.heard).doesNotContain("APPLIED 7");
    }

    @Test
    void anOversizedActionIsRefusedAndTakesNoSequence() {
        assertThatThrownBy(() -> rig.client.act(new Payload("Say", "世".repeat(6000))))
                .hasMessageContaining("18000 bytes");
        assertThat(rig.client.act(new Buy(1)).sequence()).isEqualTo(1);
    }

    @Test
    void afterAndRevisionAreFixedWhenTheActionIsMade() {
        rig.client.receive(new ServerFrame.Status(
                5, 11, 0, ServerFrame.Status.Part.ONLY, TextPatch.whole("{}"), Map.of(), Map.of()));
        rig.client.act(new Buy(1));
        rig.client.act(new Sell(1), 3);
        rig.client.act(new Buy(1));
        rig.answer(1);
        rig.answer(2);
        rig.client.receive(new ServerFrame.Status(
                6, 12, 0, ServerFrame.Status.Part.ONLY, TextPatch.whole("{}"), Map.of(), Map.of()));
        rig.client.act(new Sell(1));
        rig.pass(250);

        assertThat(rig.frames(Act.class)).extracting(Act::sequence).containsExactly(1L, 2L, 3L, 4L, 3L, 4L);
        assertThat(rig.frames(Act.class)).extracting(Act::after).containsExactly(0L, 0L, 1L, 0L, 1L, 0L);
        assertThat(rig.frames(Act.class)).extracting(Act::revision).containsExactly(11L, 3L, 11L, 12L, 11L, 12L);
    }

    @Test
    void expiryEndsSentActionsAndCarriesOverTheRest() {
        String oldSecret = rig.last(Hello.class).secret();
        PendingAction sent = rig.client.act(new Buy(1));
        sent.future().thenRun(() -> rig.client.act(new Buy(1)));
        rig.cut();
        PendingAction unsent = rig.client.act(new Buy(1));
        rig.accept();
        rig.client.receive(new ServerFrame.Close(CloseCode.SESSION_EXPIRED, "player/ada"));
        rig.sent.clear();
        rig.online(TestMachine.welcome(8, 0, 0, 0));

        assertThat(rig.heard).containsExactly("connected", "expired", "EXPIRED 1", "connected");
        assertThat(rig.last(Hello.class).session()).isZero();
        assertThat(rig.last(Hello.class).secret()).isNotEqualTo(oldSecret);
        assertThat(rig.frames(Act.class))
                .containsExactly(new Act(1, 1, 0, 0, Aim.NONE, BUY_ONE), new Act(2, 1, 1, 0, Aim.NONE, BUY_ONE));
        assertThat(unsent).hasToString("action 8:1 (Buy)");
    }

    @Test
    void aSentActionNeverMovesToAnotherSession() {
        PendingAction action = rig.client.act(new Buy(1));
        rig.cut();
        rig.online(TestMachine.welcome(8, 0, 0, 0));

        assertThat(action.future().getNow(null).outcome()).isEqualTo(Outcome.EXPIRED);
        assertThat(rig.frames(Act.class)).hasSize(1);
    }

    @Test
    void actionsSurviveARestartThroughJson() {
        rig.client.act(new Buy(1));
        rig.client.act(new Buy(1), 9);
        rig.answer(1);
        rig.client.close();
        String json = Json.LENIENT.writeValueAsString(rig.client.save());

        TestMachine restarted = new TestMachine(Json.STRICT.readValue(json, SavedSession.class)).online();

        assertThat(restarted.last(Hello.class))
                .isEqualTo(new Hello(2, "token", 7, rig.last(Hello.class).secret(), 2));
        assertThat(restarted.frames(Act.class)).containsExactly(new Act(2, 2, 1, 9, Aim.NONE, BUY_ONE));
        assertThat(restarted.client.act(new Buy(1)).sequence()).isEqualTo(2L << 30);
    }

    @Test
    void anActionIsInNoSaveUntilItsIdIsFinal() {
        rig.client.act(new Buy(1));
        TestMachine restarted = new TestMachine(rig.client.save());
        PendingAction early = restarted.client.act(new Buy(2));
        assertThat(restarted.client.save().unanswered())
                .map(SavedSession.Action::sequence)
                .containsExactly(1L);

        restarted.online().answer(1);

        assertThat(restarted.frames(Act.class)).map(Act::sequence).containsExactly(1L, early.sequence());
        assertThat(restarted.client.save().unanswered())
                .map(SavedSession.Action::sequence)
                .containsExactly(2L << 30);
    }

    @Test
    void aRestoredActionExpiresWithItsSessionBecauseItMayHaveBeenSent() {
        rig.cut();
        rig.client.act(new Buy(1));
        TestMachine restarted = new TestMachine(rig.client.save());
        restarted.accept();
        restarted.client.receive(new ServerFrame.Close(CloseCode.SESSION_EXPIRED, "player/ada"));

        assertThat(restarted.heard).containsExactly("expired", "EXPIRED 1");
    }

    @Test
    void anOutageCostsOneAttemptATryAndANewSessionCountsAnew() {
        TestMachine restarted = new TestMachine(rig.client.save());
        for (CloseCode code : List.of(CloseCode.RETRY, CloseCode.UNAVAILABLE, CloseCode.UNAVAILABLE)) {
            restarted.accept();
            restarted.client.receive(new ServerFrame.Close(code, ""));
        }
        restarted.accept();
        restarted.cut();
        restarted.accept();
        restarted.client.receive(new ServerFrame.Close(CloseCode.SESSION_EXPIRED, "player/ada"));
        restarted.accept();

        assertThat(restarted.frames(Hello.class)).map(Hello::attempt).containsExactly(2L, 4L, 5L, 6L, 7L, 1L);
    }

    @Test
    void aSaveWhoseAttemptHasNoSequencesIsSettledAndThenLeft() {
        SavedSession.Action old = new SavedSession.Action(1, 0, 0, BUY_ONE);
        TestMachine restarted = new TestMachine(
                new SavedSession("player/ada", TestMachine.SESSION, "secret", 1L << 23, 2, List.of(old), 0));
        PendingAction fresh = restarted.client.act(new Buy(2));
        restarted.online().pass(20_000);
        assertThat(restarted.frames(Act.class)).map(Act::sequence).containsOnly(1L);
        assertThat(restarted.frames(ClientFrame.Lookup.class))
                .map(ClientFrame.Lookup::sequence)
                .containsOnly(1L);
        assertThat(restarted.client.save().unanswered()).containsExactly(old);

        restarted.answer(1);
        restarted.online(TestMachine.welcome(8, 0, 0, 0));

        assertThat(restarted.last(Hello.class).session()).isZero();
        assertThat(fresh).hasToString("action 8:1 (Buy)");
        assertThat(restarted.last(Act.class).payload()).isEqualTo(fresh.payload());
        assertThat(restarted.heard).endsWith("APPLIED 1", "connected").containsOnlyOnce("connected");
    }

    @Test
    void noActionRunsAsAnotherPlayerWhoseTokenTheClientIsGiven() {
        rig.cut();
        PendingAction unsent = rig.client.act(new Buy(1));
        rig.accept();
        rig.client.receive(new ServerFrame.Close(CloseCode.SESSION_EXPIRED, "player/bob"));

        assertThat(unsent.future()).isCompletedExceptionally();
        assertThat(rig.client.unanswered()).isEmpty();
    }

    @Test
    void anOldSaveCatchesUpWithTheServersAttempt() {
        TestMachine restarted = new TestMachine(rig.client.save());
        restarted.accept();
        while (restarted.last(Hello.class).attempt() <= 50) {
            restarted.client.receive(new ServerFrame.Close(CloseCode.RETRY, "stale attempt"));
            restarted.accept();
        }
        assertThat(restarted.nowMs).isLessThanOrEqualTo(1500);
    }
}
