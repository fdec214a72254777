package dev.seamline.protocol;

import static net.jqwik.api.Combinators.combine;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FrameCodecPropertiesTest {
    private final Arbitrary<Long> number = Arbitraries.longs().between(0, FrameCodec.MAX_NUMBER);
    private final Arbitrary<Long> sequence = Arbitraries.longs().between(1, FrameCodec.MAX_NUMBER - 64);
    private final Arbitrary<Integer> size = Arbitraries.integers().greaterOrEqual(0);

    private final Arbitrary<String> text = Arbitraries.of("a", "\0", "\"", "é", "世", "🎲", Character.toString(0xFFFD))
            .list()
            .ofMaxSize(20)
            .map(parts -> String.join("", parts));
    private final Arbitrary<Payload> payload = combine(text, text).as(Payload::new);

    @Property(seed = "1", tries = 300)
    void clientFramesSurviveADirectBuffer(@ForAll("clientFrames") List<ClientFrame> frames) {
        byte[] bytes = clientBytes(frames);
        ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length + 3);
        direct.position(3).put(bytes).position(3);
        assertThat(FrameCodec.readClientFrames(direct)).isEqualTo(frames);
        assertThat(direct.position()).isEqualTo(3);
    }

    @Property(seed = "2", tries = 300)
    void serverFramesSurviveASliceOfAnArray(@ForAll("serverFrames") List<ServerFrame> frames) {
        byte[] bytes = serverBytes(frames);
        ByteBuffer slice = ByteBuffer.allocate(bytes.length + 9).put(5, bytes).slice(5, bytes.length);
        assertThat(FrameCodec.readServerFrames(slice)).isEqualTo(frames);
    }

    @Property(seed = "3", tries = 1000)
    void damagedClientBytesAreRefusedOrGiveNoMoreThanWasSent(
            @ForAll("clientFrames") List<ClientFrame> frames, @ForAll int place, @ForAll byte value) {
        byte[] bytes = clientBytes(frames);
        bytes[Math.floorMod(place, bytes.length)] = value;
        garbageFromAClientIsRefusedOrGivesNoMoreThanWasSent(bytes);
    }

    @Property(seed = "4", tries = 1000)
    void garbageFromAClientIsRefusedOrGivesNoMoreThanWasSent(@ForAll byte[] bytes) {
        try {
            assertThat(clientBytes(FrameCodec.readClientFrames(ByteBuffer.wrap(bytes))))
                    .hasSizeLessThanOrEqualTo(bytes.length);
        } catch (MalformedFrameException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }

    @Property(seed = "5", tries = 1000)
    void damagedServerBytesAreRefusedOrGiveNoMoreThanWasSent(
            @ForAll("serverFrames") List<ServerFrame> frames, @ForAll int place, @ForAll byte value) {
        byte[] bytes = serverBytes(frames);
        bytes[Math.floorMod(place, bytes.length)] = value;
        try {
            assertThat(serverBytes(FrameCodec.readServerFrames(ByteBuffer.wrap(bytes))))
                    .hasSizeLessThanOrEqualTo(bytes.length);
        } catch (MalformedFrameException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }

    @Provide
    Arbitrary<List<ClientFrame>> clientFrames() {
        Arbitrary<ClientFrame> frame = Arbitraries.oneOf(List.of(
                combine(Arbitraries.just(ClientFrame.VERSION), text, number, text, number)
                        .as(ClientFrame.Hello::new),
                combine(
                                sequence,
                                number,
                                number,
                                number,
                                combine(number, number).as(Aim::new),
                                payload)
                        .as(ClientFrame.Act::new),
                combine(number, number).as(ClientFrame.Seen::new),
                sequence.map(ClientFrame.Lookup::new),
                combine(sequence, payload.list().ofMinSize(1).ofMaxSize(8)).as(ClientFrame.Inputs::new),
                combine(number, number, number).as(ClientFrame.Ack::new)));
        return frame.list().ofMinSize(1).ofMaxSize(6);
    }

    @Provide
    Arbitrary<List<ServerFrame>> serverFrames() {
        Arbitrary<ByteBuffer> delta = text.map(StandardCharsets.UTF_8::encode);
        Arbitrary<Integer> length = Arbitraries.integers().between(0, WireLimits.PATCHED_CHARS);
        Arbitrary<TextPatch> patch = combine(
                        length,
                        combine(length, length, text)
                                .as(TextPatch.Splice::new)
                                .list()
                                .ofMaxSize(3))
                .as(TextPatch::new);
        Arbitrary<ServerFrame.Status.Item> item = combine(
                        payload.map(Payload::type), patch, Arbitraries.of(false, true))
                .as(ServerFrame.Status.Item::new);
        Arbitrary<ServerFrame.Status.Part> part = combine(
                        number, Arbitraries.integers().between(0, WireLimits.STATUS_PARTS - 1))
                .as((series, index) -> series == 0
                        ? ServerFrame.Status.Part.ONLY
                        : new ServerFrame.Status.Part(series, index, index + 1));
        Arbitrary<ServerFrame> frame = Arbitraries.oneOf(List.of(
                combine(text, sequence, number, number, number, size, size, size)
                        .as(ServerFrame.Welcome::new),
                combine(sequence, Arbitraries.of(Outcome.class), text).as(ServerFrame.Answer::new),
                combine(
                                number,
                                number,
                                number,
                                part,
                                patch,
                                Arbitraries.maps(text, number).ofMaxSize(4),
                                Arbitraries.maps(text, item).ofMaxSize(2))
                        .as(ServerFrame.Status::new),
                combine(sequence, number, payload).as(ServerFrame.Event::new),
                combine(
                                number,
                                number,
                                number,
                                number,
                                number,
                                Arbitraries.integers().between(0, View.MAX_BASE_AGE),
                                delta)
                        .as(ServerFrame.Snapshot::new),
                combine(text, payload).as(ServerFrame.Signal::new),
                combine(sequence, text, text).as(ServerFrame.InvalidInput::new),
                Arbitraries.just(new ServerFrame.Pong()),
                combine(Arbitraries.of(CloseCode.class), text).as(ServerFrame.Close::new)));
        return frame.list().ofMinSize(1).ofMaxSize(6);
    }

    private static byte[] clientBytes(List<ClientFrame> frames) {
        FrameWriter writer = new FrameWriter();
        frames.forEach(writer::write);
        return writer.toByteArray();
    }

    private static byte[] serverBytes(List<ServerFrame> frames) {
        FrameWriter writer = new FrameWriter();
        frames.forEach(writer::write);
        return writer.toByteArray();
    }
}
