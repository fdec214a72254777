package dev.seamline.core.feature.message;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Activity;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Gets each message to its receiver: within the batch if it runs here, and otherwise as a row. */
public final class MessageRouter extends Feature {
    /** A batch reads one long inbox for so many of its rows, so that no row is written again for every few messages. */
    private static final int ROWS_PER_LONG_INBOX = 128;

    /** The least time for which an unreadable message is neither written nor reported again. */
    private static final long UNREADABLE_WAIT_MS = 60_000;

    private final MessageDelivery delivery;
    /** Those with more in their inboxes than the last read took in, in turn. */
    private final Set<Resident> behind = new LinkedHashSet<>();

    private final AskDelivery asks;

    /** {@code actions} hears of each reply that a player's action waits for, once its goods and its handler are done. */
    public MessageRouter(Engine engine, BiConsumer<Resident, Envelope.Reply> actions) {
        super(engine);
        asks = new AskDelivery(engine);
        delivery = new MessageDelivery(engine, asks, actions);
    }

    /** Deals with every message that handlers have sent. It runs before each batch is sealed. */
    public void flush() {
        OpenBatch batch = pipeline.open();
        int budget = env.limit(Limit.LOCAL_MESSAGES);
        long slice = slices.slice(TimeSlices.SLICE_MS);
        for (Message message = batch.takePosted(); message != null; message = batch.takePosted()) {
            Resident to = residents.running(message.to());
            if (to == null
                    || budget-- <= 0
                    || pipeline.isFull()
                    || (message.body() != null && (slices.isOver(slice) || !slices.hasTurn(to, Trigger.MESSAGE)))
                    || !delivery.deliver(to, message, Envelope.in(message), false)) {
                store(batch, message);
            }
        }
    }

    private void store(OpenBatch batch, Message message) {
        EntityId to = message.to();
        batch.writes().sent().add(message);
        if (residents.running(to) != null) {
            nudge(to);
            return;
        }
        owners.find(to, owner -> env.send(owner, new PeerMessage.Nudge(to)), found -> {
            // The rest of a crowd is woken by the surveys, which share it among the nodes and the batches.
            boolean hasRoom = pipeline.open().claims() < env.limit(Limit.BATCH_ROWS) / 4;
            if (found.owner(to) != null || (hasRoom && message.wakeAtMs() <= env.nowMs())) {
                nudge(to);
            }
        });
    }

    /** These have messages in the store, and those who run here are to have them now. */
    public void nudgeIfHere(List<EntityId> entities) {
        for (EntityId entity : entities) {
            Resident resident = residents.running(entity);
            if (resident != null) {
                read(resident);
            }
        }
    }

    /** Whether so many inboxes wait their turn that no more entities should be woken for theirs. */
    boolean isSwamped() {
        return behind.size() >= env.limit(Limit.SURVEY_IDS);
    }

    /** The entity has messages in the store. */
    public void nudge(EntityId entity) {
        Resident resident = residents.get(entity);
        if (resident == null) {
            activator.claim(entity);
        } else if (resident.runsHandlers()) {
            read(resident);
        }
    }

    private void read(Resident resident) {
        if (!slices.holdsInbox(resident)) {
            pipeline.open().readInbox(resident);
        }
    }

    /**
     * Takes in what a batch read for these residents. Nothing is kept for later: what is not consumed now is read
     * again, so no message can be consumed from a stale read.
     */
    public void takeIn(Collection<Resident> readers, BatchReads found) {
        Map<EntityId, List<Message>> inboxes = new HashMap<>();
        found.loaded()
                .messages()
                .forEach(message -> inboxes.computeIfAbsent(message.to(), any -> new ArrayList<>())
                        .add(message));
        long slice = slices.slice(TimeSlices.SLICE_MS);
        for (Resident reader : readers) {
            List<Message> inbox = inboxes.getOrDefault(reader.id, new ArrayList<>());
            // A large player stays for a while, so that a run of rewards loads it once.
            boolean onlyFolding = reader.isPlayer()
                    && (found.claimed(reader) || reader.activity.busyMs == Activity.NEVER_BUSY)
                    && !reader.commit.isLarge()
                    && !inbox.isEmpty()
                    && inbox.stream().allMatch(message -> message.kind() == Message.Kind.REWARD);
            reader.inboxBehind =
                    !reader.runsHandlers() || !takeIn(reader, inbox, found.mayHaveMore(reader.id, inbox), slice);
            agenda.visitNext(reader);
            if (onlyFolding) {
                // A login or an order that woke it makes it busy again.
                reader.activity.busyMs = Activity.NEVER_BUSY;
            }
            if (!reader.inboxBehind) {
                reader.activity.swampedSinceMs = 0;
            } else if (reader.runsHandlers()) {
                env.reached(Branch.INBOX_BEHIND, reader.id);
                if (!slices.holdsInbox(reader)) {
                    behind.add(reader);
                }
            }
        }
        inboxes.forEach((entity, inbox) -> {
            if (activator.isBeingSetAside(entity)) {
                refuseAsks(inbox, found.mayHaveMore(entity, inbox));
            }
        });
        readOn();
    }

    /** An entity that cannot be loaded keeps its messages for a build that can load it, but nobody may wait for that. */
    private void refuseAsks(List<Message> inbox, boolean mayHaveMore) {
        for (Message message : inbox) {
            if (isReadable(message) && Envelope.in(message) instanceof Envelope.Ask ask) {
                pipeline.open().writes().consumed().add(message);
                asks.refuseUnloaded(message, ask);
            } else if (mayHaveMore && !isLast(message)) {
                putLast(message);
            }
        }
        if (mayHaveMore && inbox.stream().noneMatch(this::isLast)) {
            pipeline.open().claim(inbox.get(0).to());
        }
    }

    private static boolean isReadable(Message message) {
        try {
            Envelope.in(message);
            return true;
        } catch (JacksonException e) {
            return false;
        }
    }

    /** Only a few at a time, since a batch that read them all could take in little of what it read. */
    private void readOn() {
        int room = Math.max(1, env.limit(Limit.BATCH_ROWS) / ROWS_PER_LONG_INBOX);
        for (Iterator<Resident> next = behind.iterator(); room > 0 && next.hasNext(); ) {
            Resident reader = next.next();
            next.remove();
            if (reader.inboxBehind && reader.runsHandlers()) {
                pipeline.open().readInbox(reader);
                room--;
            }
        }
    }

    /** Returns whether the inbox holds nothing more for this server. */
    private boolean takeIn(Resident reader, List<Message> inbox, boolean mayHaveMore, long slice) {
        boolean whole = !mayHaveMore;
        boolean outOfTime = false;
        // Goods that need no handler come first, since the other messages may want to spend them.
        inbox.sort(Comparator.comparing(message -> message.kind().mayBeRefused() && message.body() != null));
        for (int i = 0; i < inbox.size(); i++) {
            if (i > 0 && pipeline.isFull()) {
                return false;
            }
            Message message = inbox.get(i);
            Envelope envelope;
            try {
                envelope = Envelope.in(message);
            } catch (JacksonException e) {
                whole |= keepLast(reader, message, e);
                continue;
            }
            if (isOverdue(reader, message) && delivery.mayPushBack(message, envelope)) {
                pushBack(reader, message, envelope);
            } else if (message.body() != null && (slices.isOver(slice) || !slices.hasTurn(reader, Trigger.MESSAGE))) {
                outOfTime = true;
            } else {
                consume(reader, message);
                if (message.kind() != Message.Kind.WAKE) {
                    delivery.deliver(reader, upgraded(message), envelope, true);
                }
            }
        }
        if (outOfTime) {
            awaitTurn(reader);
        }
        return whole && !outOfTime;
    }

    private void awaitTurn(Resident reader) {
        if (reader.activity.swampedSinceMs == 0) {
            reader.activity.swampedSinceMs = env.nowMs();
        }
        if (!slices.hasTurn(reader, Trigger.MESSAGE)) {
            slices.await(reader, Trigger.MESSAGE, () -> pipeline.open().readInbox(reader));
        }
    }

    /** Only the time for which its receiver has been behind counts, and not an outage before that. */
    private boolean isOverdue(Resident reader, Message message) {
        long sinceMs = reader.activity.swampedSinceMs;
        return sinceMs != 0 && env.nowMs() - Math.max(sinceMs, message.wakeAtMs()) > env.limit(Limit.INBOX_WAIT_MS);
    }

    private void pushBack(Resident reader, Message message, @Nullable Envelope envelope) {
        env.exceeded(
                reader.id,
                "taking in a message",
                WorkLimit.INBOX_WAIT_MS,
                "The entity cannot keep up with its inbox, so messages that have waited for "
                        + env.limit(Limit.INBOX_WAIT_MS) + " ms go back.");
        consume(reader, message);
        delivery.pushBack(reader, upgraded(message), envelope);
    }

    private Message upgraded(Message message) {
        return message.with(env.rules().items().upgraded(message.goods()));
    }

    /**
     * Keeps an unreadable message for a server that can read it. Its wake time is put past that of any new message, so it
     * fills no read before those and leaves a dormant receiver alone. Returns whether it was that late already, in which
     * case the read has come to the end of the others.
     */
    private boolean keepLast(Resident reader, Message message, JacksonException cause) {
        if (isLast(message)) {
            return true;
        }
        env.failed(reader.id, "reading a message", cause);
        pipeline.open().join(reader);
        putLast(message);
        return false;
    }

    private boolean isLast(Message message) {
        return message.wakeAtMs() > env.nowMs() + env.limit(Limit.REWARD_FOLD_MS);
    }

    private void putLast(Message message) {
        Message.Key key = new Message.Key(message.to(), env.self(), env.nextNumber());
        long wakeAtMs = env.nowMs() + env.limit(Limit.REWARD_FOLD_MS) + UNREADABLE_WAIT_MS;
        pipeline.open().writes().consumed().add(message);
        pipeline.open().writes().sent().add(message.postponed(key, wakeAtMs));
    }

    private void consume(Resident reader, Message message) {
        pipeline.open().writes().consumed().add(message);
        pipeline.open().join(reader);
    }
}
