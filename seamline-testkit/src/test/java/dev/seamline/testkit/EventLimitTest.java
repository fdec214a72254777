package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.protocol.Outcome;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventLimitTest {
    record Reader() {}

    record Emit(int events) {}

    record News(String text) {}

    @Test
    void aHandlersOnlyEventFitsHoweverLowTheLimitIs() {
        Simulation sim = new Simulation(1).limit(Limit.EVENT_BYTES, 60);
        sim.expectFailures(failure -> failure.limit() == WorkLimit.EVENT_BYTES);
        sim.start(Game.define(
                "news",
                rules -> rules.player(Reader.class, id -> new Reader())
                        .onAction(
                                Emit.class,
                                (reader, emit) -> IntStream.range(0, emit.events())
                                        .forEach(i -> reader.emit(new News("x".repeat(100)))))));
        TestClient ada = sim.connect("ada");

        assertThat(ada.act(new Emit(1)).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ada.act(new Emit(2)).outcome()).isEqualTo(Outcome.FAILED);
        sim.verify();

        assertThat(ada.events(News.class)).hasSize(1);
    }
}
