package dev.seamline.client;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** A machine under virtual time, whose server is played by the test. */
final class TestMachine implements Transport, ClientListener {
    record Buy(int count) {}

    record Sell(int count) {}

    record Sent(long atMs, ClientFrame frame) {}

    static final long SESSION = 7;

    final List<Sent> sent = new ArrayList<>();
    final List<Long> connectTimes = new ArrayList<>();
    final List<String> heard = new ArrayList<>();
    final ClientMachine client;
    Consumer<GameEvent> eventHook = event -> {};
    long nowMs;
    boolean open;

    TestMachine() {
        this(ClientOptions.of("token"));
    }

    TestMachine(ClientOptions options) {
        client = new ClientMachine(options, this, this, () -> nowMs, new Random(1));
    }

    TestMachine(SavedSession saved) {
        client = new ClientMachine(ClientOptions.of("token"), this, this, () -> nowMs, new Random(2), saved);
    }

    static ServerFrame.Welcome welcome(long session, long storedInput, long eventsAcked, long lastEvent) {
        return new ServerFrame.Welcome("player/ada", session, storedInput, eventsAcked, lastEvent, 50, 4, 100);
    }

    TestMachine online() {
        return online(welcome(SESSION, 0, 0, 0));
    }

    TestMachine online(ServerFrame.Welcome welcome) {
        accept();
        client.receive(welcome);
        return this;
    }

    /** Waits for the client's next connection, and opens it. */
    void accept() {
        awaitConnect();
        client.connected();
    }

    void awaitConnect() {
        for (long dueMs = client.poll(); !open; dueMs = client.poll()) {
            nowMs = dueMs;
        }
    }

    void cut() {
        open = false;
        client.disconnected();
    }

    void answer(long sequence) {
        client.receive(new ServerFrame.Answer(sequence, Outcome.APPLIED, ""));
    }

    /** Lets time pass, polling only at the machine's own deadlines, while the server keeps the link alive. */
    void pass(long ms) {
        pass(ms, () -> client.receive(new ServerFrame.Pong()));
    }

    void pass(long ms, Runnable afterEachPoll) {
        long endMs = nowMs + ms;
        for (long dueMs = client.poll(); dueMs <= endMs; dueMs = client.poll()) {
            afterEachPoll.run();
            nowMs = dueMs;
        }
        nowMs = endMs;
    }

    <F extends ClientFrame> List<F> frames(Class<F> type) {
        return sent.stream()
                .map(Sent::frame)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    <F extends ClientFrame> F last(Class<F> type) {
        List<F> frames = frames(type);
        return frames.get(frames.size() - 1);
    }

    List<Long> times(Class<? extends ClientFrame> type) {
        return sent.stream()
                .filter(each -> type.isInstance(each.frame()))
                .map(Sent::atMs)
                .toList();
    }

    @Override
    public void connect() {
        open = true;
        connectTimes.add(nowMs);
    }

    @Override
    public void send(ClientFrame frame) {
        sent.add(new Sent(nowMs, frame));
    }

    @Override
    public void disconnect() {
        open = false;
        client.disconnected();
    }

    @Override
    public void onConnected(ServerFrame.Welcome welcome) {
        heard.add("connected");
    }

    @Override
    public void onSessionExpired() {
        heard.add("expired");
    }

    @Override
    public void onClosed(ClientClosedException cause) {
        heard.add("closed " + cause.code().map(Enum::name).orElse("by the game"));
    }

    @Override
    public void onChecking(PendingAction action) {
        heard.add("checking " + action.sequence() + " at " + nowMs);
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        heard.add(result.outcome() + " " + action.sequence());
    }

    @Override
    public void onEvent(GameEvent event) {
        heard.add("event " + event.number());
        eventHook.accept(event);
    }

    @Override
    public void onEventsLost(long first, long last) {
        heard.add("lost " + first + ".." + last);
    }
}
