package dev.seamline.core.engine.handler;

import java.util.AbstractMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A handler's copy of its items of one type. A look-up reads one item; only another use reads them all. */
final class LentItems<I> extends AbstractMap<String, I> {
    private final Set<String> ids;
    private final Function<String, @Nullable I> lender;
    private final NavigableMap<String, I> read = new TreeMap<>();
    private boolean complete;

    /** {@code lender} gives null for an ID that is not of such an item. */
    LentItems(Set<String> ids, Function<String, @Nullable I> lender) {
        this.ids = ids;
        this.lender = lender;
    }

    private Map<String, I> all() {
        if (!complete) {
            ids.forEach(this::get);
            complete = true;
        }
        return read;
    }

    @Override
    public @Nullable I get(@Nullable Object key) {
        if (!(key instanceof String id)) {
            return null;
        }
        return complete ? read.get(id) : read.computeIfAbsent(id, lender);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public @Nullable I put(String id, I value) {
        return all().put(id, value);
    }

    @Override
    public @Nullable I remove(@Nullable Object id) {
        return all().remove(id);
    }

    @Override
    public Set<Entry<String, I>> entrySet() {
        return all().entrySet();
    }
}
