package dev.seamline.commands.play;

import dev.seamline.client.PlayerStatus;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.client.bot.Controls;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.Pose;
import java.util.List;
import java.util.random.RandomGenerator;

/** A bot's hold on a real client, for one step on that client's event loop. */
record SocketControls(SeamlineClient client, PlayerStatus status, RandomGenerator random, Meter meter)
        implements Controls {
    @Override
    public String id() {
        return client.ready().join().player();
    }

    @Override
    public WorldSnapshot snapshot() {
        return client.snapshot().orElseGet(() -> WorldSnapshot.blank(status));
    }

    @Override
    public List<Pose> show() {
        return client.show();
    }

    @Override
    public void input(Payload input) {
        if (client.input(input) != 0) {
            meter.inputs.increment();
        }
    }

    @Override
    public boolean act(Payload action) {
        if (unanswered() >= MAX_UNANSWERED) {
            meter.heldBack.increment();
            return false;
        }
        long sentNanos = System.nanoTime();
        var unused = client.act(action).thenAccept(result -> meter.answered(action, result, sentNanos));
        return true;
    }

    @Override
    public int unanswered() {
        return client.unanswered().size();
    }
}
