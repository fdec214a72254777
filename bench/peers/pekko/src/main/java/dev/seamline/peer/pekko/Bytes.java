package dev.seamline.peer.pekko;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.NotSerializableException;
import java.nio.ByteBuffer;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/** Writes each stored or sent record as a number and a text. */
public final class Bytes extends SerializerWithStringManifest {
    private static final int IDENTIFIER = 7_001;

    /** The settings bind this to the serializer. */
    interface Form {}

    private final ActorRefResolver actors;

    public Bytes(ExtendedActorSystem system) {
        actors = ActorRefResolver.get(Adapter.toTyped(system));
    }

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object form) {
        return form.getClass().getSimpleName();
    }

    @Override
    public byte[] toBinary(Object form) {
        if (form instanceof Miner.Dug dug) {
            return bytes(dug.coins(), dug.notes());
        }
        if (form instanceof Adventurer.Changed changed) {
            return bytes(changed.coins(), changed.key());
        }
        if (form instanceof Hero.State state) {
            return bytes(state.counted(), state.pack());
        }
        if (form instanceof Hero.Count count) {
            return bytes(count.durable() ? 1 : 0, actors.toSerializationFormat(count.replyTo()));
        }
        Hero.Counted counted = (Hero.Counted) form;
        return bytes(counted.counted(), counted.member());
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) throws NotSerializableException {
        long number = ByteBuffer.wrap(bytes).getLong();
        String text = new String(bytes, Long.BYTES, bytes.length - Long.BYTES, US_ASCII);
        return switch (manifest) {
            case "Dug" -> new Miner.Dug(number, text);
            case "Changed" -> new Adventurer.Changed(number, text);
            case "State" -> new Hero.State(number, text);
            case "Count" -> new Hero.Count(number == 1, actors.resolveActorRef(text));
            case "Counted" -> new Hero.Counted(number, text);
            default -> throw new NotSerializableException(manifest);
        };
    }

    private static byte[] bytes(long number, String text) {
        return ByteBuffer.allocate(Long.BYTES + text.length())
                .putLong(number)
                .put(text.getBytes(US_ASCII))
                .array();
    }
}
