package dev.seamline.core.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.ResidentRows;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The batch that is filling: all that the node has done since it sealed the last one. */
public final class OpenBatch {
    private static final int LEAST_INBOX_SHARE = 4;

    private final long number;
    private final Writes writes = Writes.open();
    private final List<Resident> residents = new ArrayList<>();
    private final Map<EntityId, Optional<EntityRow>> exits = new HashMap<>();
    private final Deque<Message> outgoing = new ArrayDeque<>();
    private final Set<EntityId> claims = new LinkedHashSet<>();
    private final Set<EntityId> owners = new LinkedHashSet<>();
    private final Map<EntityId, Resident> inboxes = new LinkedHashMap<>();
    private final Set<UsedKey.Name> keys = new LinkedHashSet<>();
    private final Map<UsedKey.Name, UsedKey> usedKeys = new HashMap<>();
    private final List<Consumer<BatchReads>> followUps = new ArrayList<>();
    private final Map<EntityId, SettlementRows> reports = new TreeMap<>();
    private final List<Runnable> answers = new ArrayList<>();
    private boolean incidents;
    private boolean sealed;
    private int reportRows;
    private long chars;

    OpenBatch(long number) {
        this.number = number;
    }

    public long number() {
        return number;
    }

    /** The rows other than those of residents, which {@link #join} adds. */
    public Writes writes() {
        return writes;
    }

    /** Stores a resident as it will be when the batch is sealed. That also fences whatever else it causes. */
    public void join(Resident resident) {
        Invariant.check(resident.runsHandlers(), "a halted entity does not change");
        resident.commit.version++;
        include(resident);
    }

    /** Writes a resident's last row on this node, or deletes its row if that is null. */
    public void leave(Resident resident, @Nullable EntityRow row) {
        Invariant.check(resident.phase != Phase.LEAVING, "an entity leaves its node once");
        Invariant.check(row == null || row.epoch() >= resident.epoch, "epochs only rise");
        resident.phase = Phase.LEAVING;
        exits.put(resident.id, Optional.ofNullable(row));
        include(resident);
    }

    /** Adds a resident that has no row yet. */
    public void create(Resident spawned) {
        Invariant.check(spawned.commit.batch == 0 && spawned.epoch == 1, "only a new entity gets a new row");
        spawned.commit.bornBatch = number;
        spawned.commit.rowChars = requireNonNull(spawned.state).stored().length();
        join(spawned);
    }

    private void include(Resident resident) {
        Invariant.check(resident.home == null, "an ephemeral entity has no row");
        Invariant.check(!sealed, "a sealed batch does not change");
        resident.touch();
        resident.commit.checkpointMs = Long.MAX_VALUE;
        chars += resident.commit.newChars;
        resident.commit.newChars = 0;
        if (resident.commit.batch != number) {
            resident.commit.batch = number;
            residents.add(resident);
            chars += resident.commit.rowChars;
        }
    }

    /** Sends a message. Before the batch is sealed, it is either delivered here or made a row. */
    public void post(Message message) {
        outgoing.add(message);
        chars += message.body() == null ? 0 : message.body().json().length();
        for (Goods.ItemData item : message.goods().items().values()) {
            chars += item.json().length();
        }
    }

    public @Nullable Message takePosted() {
        return outgoing.poll();
    }

    /** Adds the report of an outside match, unless this batch has one for it. Returns that one, if so. */
    public @Nullable SettlementRows report(SettlementRows report) {
        SettlementRows first = reports.putIfAbsent(report.match(), report);
        if (first == null) {
            reportRows += report.rows();
            chars += report.result().json().length();
        }
        return first;
    }

    public void claim(EntityId entity) {
        claims.add(entity);
    }

    /** Turns a claim, if there is one, into the reads that are still of use now that the entity runs here. */
    public void dropClaim(Resident resident) {
        if (claims.remove(resident.id)) {
            readOwner(resident.id);
            readInbox(resident);
        }
    }

    public int claims() {
        return claims.size();
    }

    public void readOwner(EntityId entity) {
        owners.add(entity);
    }

    public void readInbox(Resident resident) {
        inboxes.put(resident.id, resident);
    }

    public void readKey(UsedKey.Name key) {
        keys.add(key);
    }

    /** Stores a key that is known to be free. The reads of the batch in flight see it too. */
    public void useKey(UsedKey key) {
        usedKeys.put(key.name(), key);
        writes.keys().add(key);
    }

    @Nullable
    UsedKey usedKey(UsedKey.Name name) {
        return usedKeys.get(name);
    }

    /** Runs once the batch has committed, after its claims are activated and its inboxes taken in. */
    public void afterCommit(Consumer<BatchReads> followUp) {
        Invariant.check(!sealed, "what follows a commit is known before its batch leaves");
        followUps.add(followUp);
    }

    /** Sends an answer once the batch has committed, before any handler can hold it up. */
    public void answer(Runnable sending) {
        Invariant.check(!sealed, "what follows a commit is known before its batch leaves");
        answers.add(sending);
    }

    /** Sends those answers, and returns whether there were any. */
    public boolean sendAnswers() {
        answers.forEach(Runnable::run);
        return !answers.isEmpty();
    }

    void readIncidents() {
        incidents = true;
    }

    int rows() {
        return writes.size()
                + reportRows
                + residents.size()
                + outgoing.size()
                + claims.size()
                + owners.size()
                + inboxes.size()
                + keys.size();
    }

    boolean isFull(int maxRows, int maxBytes) {
        return Math.max(rows(), followUps.size() + answers.size()) >= maxRows || chars >= maxBytes;
    }

    boolean isEmpty() {
        return rows() == 0 && followUps.isEmpty() && answers.isEmpty();
    }

    public List<Resident> residents() {
        return residents;
    }

    public boolean left(Resident resident) {
        return exits.containsKey(resident.id);
    }

    /** The residents whose inboxes were asked for. The read is void for any later resident with the same ID. */
    public Collection<Resident> inboxReaders() {
        return inboxes.values();
    }

    /** Inboxes that may be long share {@code allMessages}, and none gets more than {@code inboxMessages}. */
    Batch seal(NodeId self, Load load, List<HandlerId> suspects, int inboxMessages, int allMessages, int claimBytes) {
        int behind = 0;
        for (Resident reader : inboxes.values()) {
            behind += reader.inboxBehind ? 1 : 0;
        }
        int inboxLimit = share(allMessages, behind, inboxMessages);
        int claimLimit = share(allMessages, claims.size(), inboxLimit);
        sealed = true;
        Invariant.check(outgoing.isEmpty(), "a batch holds every message that its entities sent");
        for (Resident resident : residents) {
            Optional<EntityRow> exit = exits.get(resident.id);
            EntityRow row = exit == null ? ResidentRows.staying(resident, self) : exit.orElse(null);
            if (resident.commit.bornBatch == number) {
                if (row != null) {
                    writes.created().add(row);
                }
            } else if (row == null) {
                writes.deleted().add(new Writes.Fence(resident.id, resident.epoch));
            } else {
                writes.updated().add(new Writes.Update(resident.epoch, row));
            }
        }
        Reads reads = new Reads(
                List.copyOf(claims),
                List.copyOf(owners),
                List.copyOf(inboxes.keySet()),
                inboxLimit,
                claimLimit,
                List.copyOf(keys),
                claimBytes,
                // Whatever stopped an entity's last owner must be known before the entity runs again.
                incidents || !claims.isEmpty());
        return new Batch(self, number, load, writes, List.copyOf(reports.values()), reads, suspects);
    }

    private static int share(int messages, int readers, int most) {
        return Math.min(most, Math.max(LEAST_INBOX_SHARE, messages / Math.max(1, readers)));
    }

    BatchReads found(Reads reads, CommitReads loaded, OpenBatch next) {
        return new BatchReads(number, reads, inboxes, new OnceKeys(keys, loaded.keys(), next), loaded);
    }

    void runFollowUps(BatchReads found) {
        followUps.forEach(followUp -> followUp.accept(found));
    }
}
