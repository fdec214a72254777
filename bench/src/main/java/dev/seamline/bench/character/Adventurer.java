package dev.seamline.bench.character;

import dev.seamline.bench.actions.Acknowledged;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.protocol.ServerFrame;
import java.net.URI;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Recorder;

/** One player for the length of one login. It makes the next action as soon as the last is answered, or it rests. */
final class Adventurer implements ClientListener {
    final SeamlineClient client;

    private final Sheet sheet;
    private final Run run;

    /** The time that an answer takes or, at rest, the time between two snapshots. */
    private final Recorder waitUs;

    private final CompletableFuture<PlayerStatus> entered = new CompletableFuture<>();
    private volatile boolean stopping;
    private volatile boolean acting;

    // Written on the client's event loop, and read once it no longer acts.
    private final BitSet applied = new BitSet();
    private Record action = new Realm.Train();
    private long refused;
    private long sinceNs;

    Adventurer(URI server, String name, Sheet sheet, Run run, Recorder waitUs) {
        this.sheet = sheet;
        this.run = run;
        this.waitUs = waitUs;
        client = SeamlineClient.builder(server, name).listener(this).connect();
    }

    CompletableFuture<?> entered() {
        return entered;
    }

    void start() {
        if (run != Run.REST) {
            acting = true;
            client.eventLoop().execute(this::act);
        }
    }

    void stop() {
        stopping = true;
    }

    boolean isActing() {
        return acting;
    }

    long refused() {
        return refused;
    }

    /** Whether the client shows what its answers said. */
    boolean agrees() {
        return client.status().filter(sheet::matches).isPresent()
                && (run != Run.REST
                        || client.snapshot()
                                .filter(last -> sheet.rested(
                                        last,
                                        entered.join().state(Realm.Hero.class).mana()))
                                .isPresent());
    }

    void addCoinsTo(Acknowledged acknowledged) {
        if (run == Run.NUMBER) {
            ServerFrame.Welcome welcome = client.ready().join();
            acknowledged.add(welcome.player(), welcome.session(), applied);
        }
    }

    @Override
    public void onStatus(PlayerStatus status) {
        entered.complete(status);
    }

    @Override
    public void onSnapshot(WorldSnapshot snapshot) {
        if (run == Run.REST) {
            if (sinceNs != 0) {
                recordWait();
            }
            sinceNs = System.nanoTime();
        }
    }

    @Override
    public void onAnswer(PendingAction pending, ActionResult result) {
        if (result.applied()) {
            recordWait();
            applied.set(Math.toIntExact(pending.sequence()));
            sheet.applied(action);
        } else {
            refused++;
        }
        if (stopping) {
            acting = false;
        } else {
            act();
        }
    }

    private void recordWait() {
        waitUs.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - sinceNs));
    }

    private void act() {
        action = sheet.nextAction(run);
        sinceNs = System.nanoTime();
        client.submit(action);
    }
}
