package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.FrameCodec;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class NewerServerTest {
    private final TestMachine rig = new TestMachine().online();

    private void receive(String hex) {
        FrameCodec.readServerFrames(ByteBuffer.wrap(HexFormat.of().parseHex(hex)))
                .forEach(rig.client::receive);
    }

    @Test
    void anUnknownOutcomeEndsItsActionAsUnknownAndFreesTheWindow() {
        PendingAction first = rig.client.act(new TestMachine.Buy(1));
        for (int count = 2; count <= 5; count++) {
            rig.client.act(new TestMachine.Buy(count));
        }

        receive("4203016300");

        assertThatThrownBy(() -> first.future().getNow(null))
                .hasCauseInstanceOf(OutcomeUnknownException.class)
                .hasMessageContainingAll("may have run", "outcome 99");
        assertThat(rig.heard).containsExactly("connected");
        assertThat(rig.client.unanswered()).hasSize(4).doesNotContain(first);
        assertThat(rig.last(ClientFrame.Act.class).sequence()).isEqualTo(5);
    }

    @Test
    void afterAnUnknownCloseCodeTheSessionResumesWithItsActions() {
        PendingAction action = rig.client.act(new TestMachine.Buy(1));

        receive("476300");
        rig.online().answer(1);

        assertThat(rig.last(ClientFrame.Hello.class).session()).isEqualTo(TestMachine.SESSION);
        assertThat(action.future()).isCompletedWithValueMatching(ActionResult::applied);
    }
}
