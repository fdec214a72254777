package dev.seamline.client;

import static java.util.Objects.requireNonNull;

import dev.seamline.client.netty.Dialer;
import dev.seamline.client.netty.Link;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.security.SecureRandom;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a machine on an event loop, with a real clock and real links.
 *
 * <p>A lock guards the machine, so any thread gets its sequence or its refusal at once. Game code runs on the loop
 * and outside the lock, so it may hold locks of its own and call other clients. A turn polls, sends what has gathered
 * and sets the one timer.
 */
final class Shell implements Transport, Link.Listener {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Queue<Runnable> gameCalls = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService loop;
    private final Dialer dialer;
    private final @Nullable Tokens tokens;
    private final IntSupplier copies;
    private final ClientMachine machine;
    private final AtomicLong bytesReceived = new AtomicLong();

    // Guarded by this.
    private @Nullable Link link;
    private @Nullable Link former;
    private boolean turnComing;

    // Used on the loop alone.
    private @Nullable Future<?> timer;
    private long timerDueMs = Connection.NEVER;

    Shell(
            ClientOptions options,
            @Nullable TokenSource source,
            ClientListener listener,
            ScheduledExecutorService loop,
            Dialer dialer,
            LinkFaults faults) {
        this.loop = loop;
        this.dialer = dialer;
        this.tokens = source == null ? null : new Tokens(source);
        this.copies = faults.copies();
        this.machine = new ClientMachine(
                options,
                this,
                new Notices(listener, gameCalls::add),
                Shell::nowMs,
                RANDOM,
                byHand -> change(same -> byHand.run()));
    }

    synchronized <T> T read(Function<ClientMachine, T> query) {
        return query.apply(machine);
    }

    /** Changes the machine, and sees to it that a turn follows. */
    <T> T call(Function<ClientMachine, T> command) {
        T result;
        synchronized (this) {
            result = command.apply(machine);
            if (turnComing) {
                return result;
            }
            turnComing = true;
        }
        try {
            loop.execute(this::turn);
        } catch (RejectedExecutionException e) {
            abandon();
        }
        return result;
    }

    void change(Consumer<ClientMachine> command) {
        call(same -> {
            command.accept(same);
            return same;
        });
    }

    @Override
    public void connect() {
        link = dialer.dial(this);
    }

    @Override
    public void send(ClientFrame frame) {
        for (int left = copies.getAsInt(); left > 0 && link != null; left--) {
            link.send(frame);
        }
    }

    @Override
    public boolean losesInputs() {
        return link != null && link.losesInputs();
    }

    @Override
    public void disconnect() {
        if (link != null) {
            link.close();
            link = null;
        }
    }

    @Override
    public void move(String url) {
        dialer.redirect(url);
        closeFormer();
        former = link;
        link = null;
    }

    private void closeFormer() {
        if (former != null) {
            former.close();
            former = null;
        }
    }

    @Override
    public boolean renewToken() {
        return tokens != null && tokens.renew();
    }

    /** The token is asked for only now, so that a client whose server is down does not trouble its identity service. */
    @Override
    public void onOpen(Link source) {
        if (tokens == null) {
            ifCurrent(source, machine::connected);
            return;
        }
        var unused = tokens.ask(nowMs())
                .whenCompleteAsync((token, failure) -> ifCurrent(source, () -> greet(token, failure)), loop);
    }

    private void greet(String token, @Nullable Throwable failure) {
        requireNonNull(tokens).used(failure == null);
        if (failure == null) {
            machine.connected(token);
        } else {
            disconnect();
            machine.disconnected("the token source failed with " + failure.getCause());
        }
    }

    private void ifCurrent(Link source, Runnable command) {
        change(same -> {
            if (source == link) {
                command.run();
            }
        });
    }

    @Override
    public void onMessage(int bytes) {
        bytesReceived.addAndGet(bytes);
    }

    long bytesReceived() {
        return bytesReceived.get();
    }

    @Override
    public void onFrame(Link source, ServerFrame frame) {
        synchronized (this) {
            // The end of this read runs a turn, so calls from the game's handlers need not ask for one.
            turnComing = true;
            for (int left = copies.getAsInt(); left > 0 && source == link; left--) {
                machine.receive(frame);
            }
            if (source == former && frame instanceof ServerFrame.Snapshot snapshot) {
                machine.receiveWhileMoving(snapshot);
            }
        }
        runGameCalls();
    }

    @Override
    public void onReadComplete() {
        turn();
    }

    @Override
    public void onLost(Link source, String reason) {
        synchronized (this) {
            if (source == former) {
                closeFormer();
            }
            if (source != link) {
                return;
            }
            disconnect();
            machine.disconnected(reason);
        }
        turn();
    }

    /** Closes a client whose loop has ended, and so cannot fail its futures. */
    void abandon() {
        synchronized (this) {
            machine.close();
        }
        runGameCalls();
    }

    private void turn() {
        long dueMs;
        Link current;
        runGameCalls();
        synchronized (this) {
            turnComing = false;
            dueMs = machine.poll();
            if (machine.isConnected() || dueMs == Connection.NEVER) {
                closeFormer();
            }
            current = link;
        }
        runGameCalls();
        if (current != null) {
            current.flush();
        }
        // A timer that is early costs one idle turn; moving it for each action would cost more.
        if (dueMs < timerDueMs || dueMs == Connection.NEVER) {
            setTimer(dueMs);
        }
    }

    private void setTimer(long dueMs) {
        if (timer != null) {
            timer.cancel(false);
        }
        timerDueMs = dueMs;
        timer = dueMs == Connection.NEVER ? null : loop.schedule(this::onTimer, dueMs - nowMs(), TimeUnit.MILLISECONDS);
    }

    private void onTimer() {
        timer = null;
        timerDueMs = Connection.NEVER;
        turn();
    }

    private void runGameCalls() {
        for (Runnable call = gameCalls.poll(); call != null; call = gameCalls.poll()) {
            try {
                call.run();
            } catch (Error e) {
                // Letting it through would end the turn with no timer set, and the client would hang.
                Thread thread = Thread.currentThread();
                thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
            }
        }
    }

    private static long nowMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
