package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.RecordName;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ReadingRecordsTest {
    interface Guild {
        record Joined(EntityId player, int rank) {}
    }

    interface Party {
        record Joined(EntityId player, int slot) {}
    }

    record Left(EntityId player, int rank) {}

    @RecordName("Joined")
    record Admitted(int rank) {}

    record Roster(Map<String, List<Optional<Party.Joined>>> parties) {}

    record Drop(Goods goods, Position at, Optional<String> note) {}

    private static final String GUILD_JSON = "{\"player\":\"player/ada\",\"rank\":3}";
    private static final Payload GUILD_JOINED = new Payload("Joined", GUILD_JSON);

    private static <T> T result(String json, Class<T> type) {
        return new ActionResult(Outcome.APPLIED, json.replace('\'', '"')).result(type);
    }

    @Test
    void nothingIsReadAsARecordWithOtherFields() {
        PlayerStatus status = new PlayerStatus(1, 1, GUILD_JSON, Map.of(), Map.of("item:1", GUILD_JOINED));
        List<Function<Class<? extends Record>, Object>> readers = List.of(
                new GameEvent(1, GUILD_JOINED)::as,
                new GameSignal("player/ada", GUILD_JOINED)::as,
                type -> result(GUILD_JSON, type),
                status::state,
                WorldSnapshot.blank(status)::state,
                type -> status.items(type).get("item:1"));

        for (Function<Class<? extends Record>, Object> reader : readers) {
            assertThat(reader.apply(Guild.Joined.class)).isEqualTo(new Guild.Joined(EntityId.player("ada"), 3));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> reader.apply(Party.Joined.class))
                    .withMessageContainingAll("Party$Joined", "[rank]", "[slot]");
        }
    }

    @Test
    void aRecordInsideAnotherMustFitToo() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> result("{'parties':{'red':[null," + GUILD_JSON + "]}}", Roster.class))
                .withMessageContainingAll("Roster", "Party$Joined", "[slot]");
    }

    @Test
    void anEventOrASignalIsNotReadUnderAnotherName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new GameEvent(1, GUILD_JOINED).as(Left.class))
                .withMessageContainingAll("Joined", "Left");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new GameSignal("player/ada", GUILD_JOINED).as(Left.class));
        assertThat(new GameEvent(1, GUILD_JOINED).as(Admitted.class)).isEqualTo(new Admitted(3));
    }

    @Test
    void aNullIsNotReadAsZero() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> result("{'rank':null}", Admitted.class))
                .withMessageContainingAll("rank", "null");
    }

    @Test
    void aNewerServersAddedFieldsAndAnOlderOnesMissingFieldsPass() {
        assertThat(result("{'rank':3,'since':9}", Admitted.class)).isEqualTo(new Admitted(3));
        assertThat(result("{'player':'player/ada'}", Left.class)).isEqualTo(new Left(EntityId.player("ada"), 0));
        assertThat(result("{'goods':{'coin':2},'at':{'x':1,'y':2,'z':0,'new':1},'new':1}", Drop.class))
                .isEqualTo(new Drop(Goods.of("coin", 2), new Position(1, 2, 0, ""), Optional.empty()));
    }

    @Test
    void twoRecordsOfOneNameCannotBothBeListenedFor() {
        SeamlineClient.Builder builder = SeamlineClient.builder(URI.create("ws://127.0.0.1"), "ada")
                .onEvent(Guild.Joined.class, first -> {})
                .onEvent(Guild.Joined.class, second -> {});

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.onEvent(Party.Joined.class, joined -> {}))
                .withMessageContainingAll("Guild$Joined", "Party$Joined", "@RecordName");
    }
}
