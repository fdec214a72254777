package dev.seamline.bench.actions;

import dev.seamline.commands.terminal.Output;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Transfer;
import dev.seamline.store.JdbcStore;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds the answers that the players got against the ledger: one coin for each, and no other. */
public final class Acknowledged implements RowVisitor {
    /** By an operation's name without its sequence. The bits are cleared as the ledger shows them. */
    private final Map<String, BitSet> unseen = new HashMap<>();

    private long count;
    private long surplus;

    public void add(String player, long session, BitSet sequences) {
        unseen.put("action:" + player + ':' + session, sequences);
        count += sequences.cardinality();
    }

    long count() {
        return count;
    }

    /** Scans the store and audits it, and returns what is wrong. */
    public List<String> check(String db, Output output) {
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            store.scan(this);
            List<String> violations = new ArrayList<>(violations());
            violations.addAll(Audit.of(store).violations());
            output.line("Held %,d acknowledged actions against the ledger, and audited the store.", count);
            return violations;
        }
    }

    @Override
    public void transfer(Transfer transfer) {
        String operation = transfer.cause().operation();
        int colon = operation.lastIndexOf(':');
        BitSet sequences = unseen.get(operation.substring(0, colon));
        if (sequences != null) {
            int sequence = Integer.parseInt(operation.substring(colon + 1));
            surplus += sequences.get(sequence) ? 0 : 1;
            sequences.clear(sequence);
        }
    }

    /** Call it after the scan. */
    List<String> violations() {
        long missing = unseen.values().stream().mapToLong(BitSet::cardinality).sum();
        List<String> violations = new ArrayList<>();
        if (missing > 0) {
            violations.add("Acknowledged actions with no ledger row: " + missing + ".");
        }
        if (surplus > 0) {
            violations.add("Ledger rows that repeat an action, or were never acknowledged: " + surplus + ".");
        }
        return violations;
    }
}
