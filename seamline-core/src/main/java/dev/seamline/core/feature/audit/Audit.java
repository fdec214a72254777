package dev.seamline.core.feature.audit;

import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.SetAside;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** Checks a store's rows against each other. Its memory grows with accounts, and by a few words for each key and result. */
public final class Audit implements RowVisitor {
    private final List<String> violations = new ArrayList<>();
    private final EntityCheck entities = new EntityCheck(this::report);
    private final KeyCheck keys = new KeyCheck(this::report);
    private final AccountCheck accounts = new AccountCheck(this::report);
    private final ResultCheck results;
    private final LongConsumer progress;
    private long violationCount;
    private long ledgerEntries;

    private Audit(Store store, Set<String> doubtfulMatches, LongConsumer progress) {
        this.progress = progress;
        results = new ResultCheck(this::report, doubtfulMatches);
        store.scan(this);
        entities.finish();
        results.finish();
        accounts.finish();
    }

    /** Audits one snapshot of the store, which may be in use. */
    public static AuditReport of(Store store) {
        return of(store, entries -> {});
    }

    /** The same, and tells how many ledger entries it has read so far. */
    public static AuditReport of(Store store, LongConsumer progress) {
        Audit audit = new Audit(store, Set.of(), progress);
        Set<String> mispaid = audit.results.mispaid();
        if (!mispaid.isEmpty()) {
            // Only a second look can say who was paid wrongly.
            audit = new Audit(store, mispaid, progress);
        }
        return new AuditReport(audit.accounts.accounts(), audit.ledgerEntries, audit.violations, audit.violationCount);
    }

    private void report(String violation) {
        if (++violationCount <= AuditReport.MAX_LISTED) {
            violations.add(violation);
        }
    }

    @Override
    public void entity(EntityRow row) {
        entities.entity(row);
        accounts.entity(row);
    }

    @Override
    public void message(Message message) {
        accounts.message(message);
    }

    @Override
    public void key(UsedKey key) {
        keys.key(key);
    }

    @Override
    public void result(ResultRow result) {
        results.result(result);
    }

    @Override
    public void outbox(OutboxEvent event) {
        results.outbox(event);
    }

    @Override
    public void eventsCleanedUntil(long atMs) {
        results.eventsCleanedUntil(atMs);
    }

    @Override
    public void setAside(SetAside work) {
        report(work.described());
    }

    @Override
    public void transfer(Transfer transfer) {
        progress.accept(++ledgerEntries);
        keys.transfer(transfer);
        results.transfer(transfer);
        accounts.transfer(transfer);
    }

    @Override
    public void unreadable(String table, String row, String reason) {
        report("The " + table + " row " + row + " cannot be read. " + reason);
    }
}
