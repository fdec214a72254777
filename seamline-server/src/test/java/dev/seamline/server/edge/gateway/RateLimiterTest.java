package dev.seamline.server.edge.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.server.base.net.ServerLimit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
    @Test
    void anExcessLastsUntilTimeHasMadeUpForIt() {
        RateLimiter rates = new RateLimiter(new Quotas(
                1, 1, null, 1, 1, /* framesPerSecond= */ 10, /* actionsPerSecond= */ 10, /* inputsPerSecond= */ 10));
        rates.advance(0);
        Collections.nCopies(21, new ClientFrame.Act(1, 1, 0, 0, Aim.NONE, new Payload("Earn", "{}")))
                .forEach(rates::addContent);
        rates.addContent(new ClientFrame.Inputs(1, Collections.nCopies(31, new Payload("Walk", "{}"))));
        rates.addFrames(41);

        List<ServerLimit> exceeded = new ArrayList<>();
        for (int second = 1; second <= 4; second++) {
            rates.advance(second * 1_000L);
            exceeded.add(rates.exceeded());
        }

        assertThat(exceeded)
                .containsExactly(
                        ServerLimit.ACTIONS_PER_SECOND,
                        ServerLimit.INPUTS_PER_SECOND,
                        ServerLimit.FRAMES_PER_SECOND,
                        null);
    }
}
