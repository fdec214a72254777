package dev.seamline.server.base.bus;

import dev.seamline.core.cluster.HeapBytes;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.server.base.time.Throttle;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The bounded queue of one thread. When it is full, new messages are dropped: their senders repeat what matters. */
public final class Mailbox {
    public static final int CAPACITY = 65_536;

    static final int CAPACITY_BYTES = 32 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Mailbox.class);
    private static final Throttle THROTTLE = new Throttle();

    private record MessageBatch(Address to, List<PeerMessage> messages, long bytes) {}

    private final Queue<MessageBatch> batches = new ConcurrentLinkedQueue<>();
    private final AtomicInteger size = new AtomicInteger();
    private final AtomicLong bytes = new AtomicLong();
    private final Runnable waker;

    /** {@code waker} makes the reader take its messages soon. */
    public Mailbox(Runnable waker) {
        this.waker = waker;
    }

    void offer(Address to, List<PeerMessage> messages) {
        long batchBytes = 0;
        for (int i = 0; i < messages.size(); i++) {
            batchBytes += HeapBytes.of(messages.get(i));
        }
        if (size.get() + messages.size() <= CAPACITY && bytes.get() < CAPACITY_BYTES) {
            batches.add(new MessageBatch(to, messages, batchBytes));
            bytes.addAndGet(batchBytes);
            size.addAndGet(messages.size());
        } else if (THROTTLE.allows("full")) {
            LOG.warn("The queue to {} is full, so messages are dropped and will be sent again.", to);
        }
    }

    void wake() {
        waker.run();
    }

    public int size() {
        return Math.max(0, size.get());
    }

    public boolean isEmpty() {
        return size.get() <= 0;
    }

    /** Takes the batches that are there now, until it has had so many messages. Only one thread may. */
    public void drain(int enough, BiConsumer<Address, PeerMessage> reader) {
        int left = Math.min(enough, size.get());
        while (left > 0) {
            MessageBatch batch = batches.remove();
            List<PeerMessage> messages = batch.messages();
            left -= messages.size();
            size.addAndGet(-messages.size());
            bytes.addAndGet(-batch.bytes());
            for (int i = 0; i < messages.size(); i++) {
                reader.accept(batch.to(), messages.get(i));
            }
        }
    }
}
