package dev.seamline.core.engine.commit;

import dev.seamline.core.model.Invariant;
import dev.seamline.core.store.UsedKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The once-only keys that one batch has read: who has used them, and the way to use the others. */
public final class OnceKeys {
    /** An earlier use of a key, and whether it was for the same request. */
    public record EarlierUse(UsedKey key, boolean sameRequest) {}

    private final Set<UsedKey.Name> read;
    private final Map<UsedKey.Name, UsedKey> used = new HashMap<>();

    private final OpenBatch next;

    /** {@code next} has all that the node has done since those reads. */
    OnceKeys(Set<UsedKey.Name> read, List<UsedKey> stored, OpenBatch next) {
        this.read = read;
        this.next = next;
        stored.forEach(key -> used.put(key.name(), key));
    }

    public boolean knows(UsedKey.Name name) {
        return read.contains(name);
    }

    /** Returns null if the key is free. */
    public @Nullable UsedKey find(UsedKey.Name name) {
        Invariant.check(knows(name), "a key is read before it is judged or used");
        UsedKey stored = used.get(name);
        return stored == null ? next.usedKey(name) : stored;
    }

    /** Holds a request, by its digest and its record's version, against the key's use. Returns null if the key is free. */
    public @Nullable EarlierUse check(UsedKey.Name name, long digest, int version) {
        UsedKey first = find(name);
        // A digest cannot be upgraded, so a payload of another version is given the benefit of the doubt.
        return first == null
                ? null
                : new EarlierUse(first, first.digest() == digest || Math.max(1, first.actionVersion()) != version);
    }

    /** Stores the key in the batch that holds its effect. Other work that waited for the same read sees it at once. */
    public void use(UsedKey key, OpenBatch batch) {
        Invariant.check(find(key.name()) == null, "a key is used once");
        batch.useKey(key);
    }
}
