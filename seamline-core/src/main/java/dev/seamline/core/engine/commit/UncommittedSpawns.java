package dev.seamline.core.engine.commit;

import dev.seamline.api.EntityId;
import java.util.HashMap;
import java.util.Map;

/**
 * The names of this node's spawns whose rows are not stored yet. Nothing that runs ahead of the store may show one: a
 * message to it would have another node make the row first, and the store would then refuse this node's batch.
 */
public final class UncommittedSpawns {
    private final String prefix;
    private final Map<String, Long> batchByStem = new HashMap<>();

    UncommittedSpawns(String prefix) {
        this.prefix = prefix;
    }

    public void add(EntityId spawned, long batch) {
        batchByStem.put(stemAt(spawned.name(), 0), batch);
    }

    void committed(long batch) {
        if (!batchByStem.isEmpty()) {
            batchByStem.values().removeIf(bornIn -> bornIn <= batch);
        }
    }

    public boolean isEmpty() {
        return batchByStem.isEmpty();
    }

    public boolean isNamedIn(String text) {
        for (int at = batchByStem.isEmpty() ? -1 : text.indexOf(prefix); at >= 0; at = text.indexOf(prefix, at + 1)) {
            if (batchByStem.containsKey(stemAt(text, at))) {
                return true;
            }
        }
        return false;
    }

    /** The node and the number that start a name. */
    private String stemAt(String text, int at) {
        int end = at + prefix.length();
        while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
            end++;
        }
        return text.substring(at, end);
    }
}
