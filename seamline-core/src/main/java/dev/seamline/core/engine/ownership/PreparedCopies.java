package dev.seamline.core.engine.ownership;

import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.store.EntityRow;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The copies that other nodes have sent ahead, by handoff ID. A copy is not authority. */
public final class PreparedCopies {
    /**
     * One copy.
     *
     * @param number set once it is the final state. It is never given twice, so a notice cannot activate a copy that a
     *     repeated message made again after the entity had come and gone.
     */
    public record Copy(Resident leader, List<EntityRow> rows, long number, long expiresAtMs) {}

    private final Map<String, Copy> byHandoff = new LinkedHashMap<>();

    public @Nullable Copy take(String handoff) {
        return byHandoff.remove(handoff);
    }

    @Nullable
    public Copy get(String handoff) {
        return byHandoff.get(handoff);
    }

    public void put(String handoff, Copy copy) {
        byHandoff.put(handoff, copy);
    }

    public Collection<Copy> all() {
        return byHandoff.values();
    }
}
