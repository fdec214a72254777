package dev.seamline.core.feature.player;

import dev.seamline.api.Goods;
import dev.seamline.core.record.ItemUpgrader;
import dev.seamline.core.state.Item;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.RopeDiff;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.TextPatch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Writes the difference between two statuses as frames, none of them much larger than {@link #PART_CHARS}. */
final class StatusFrames {
    static final int PART_CHARS = 16 * 1024;

    /** What an entry takes beside its texts. */
    private static final int ENTRY_CHARS = 12;

    private static final class Content {
        final List<TextPatch.Splice> splices = new ArrayList<>(1);
        final Map<String, Long> balances = new LinkedHashMap<>(4);
        Map<String, ServerFrame.Status.Item> items = Map.of();
        int chars;
    }

    private final StoredStatus base;
    private final StoredStatus next;
    private final ItemUpgrader upgrader;
    private final List<Content> parts = new ArrayList<>(1);

    StatusFrames(StoredStatus base, StoredStatus next, ItemUpgrader upgrader) {
        this.base = base;
        this.next = next;
        this.upgrader = upgrader;
        parts.add(new Content());
        RopeDiff.patch(base.state(), next.state()).splices().forEach(this::add);
        WalletState before = base.wallet();
        next.wallet()
                .balancesText()
                .parts()
                .compare(before.balancesText().parts(), (asset, was, is) -> addAsset(asset));
        if (!before.isEmpty()) {
            next.wallet().itemsText().parts().compare(before.itemsText().parts(), (id, was, is) -> {
                // One that came, went or left the pending goods has been added with its balance.
                if (was != null && is != null && before.held(id) != null) {
                    addItem(id);
                }
            });
        }
    }

    /** The size of all of them. */
    long chars() {
        long chars = 0;
        for (int i = 0; i < parts.size(); i++) {
            chars += parts.get(i).chars;
        }
        return chars;
    }

    /** {@code series} is asked only if there are several. */
    List<ServerFrame.Status> frames(LongSupplier series) {
        long number = parts.size() == 1 ? 0 : series.getAsLong();
        List<ServerFrame.Status> frames = new ArrayList<>(parts.size());
        for (Content part : parts) {
            frames.add(new ServerFrame.Status(
                    next.version(),
                    next.revision(),
                    base.version(),
                    number == 0
                            ? ServerFrame.Status.Part.ONLY
                            : new ServerFrame.Status.Part(number, frames.size(), parts.size()),
                    new TextPatch(base.state().length(), part.splices),
                    part.balances,
                    part.items));
        }
        return frames;
    }

    private Content roomFor(int chars) {
        Content last = parts.get(parts.size() - 1);
        if (last.chars >= PART_CHARS) {
            last = new Content();
            parts.add(last);
        }
        last.chars += ENTRY_CHARS + chars;
        return last;
    }

    private void add(TextPatch.Splice splice) {
        String text = splice.insert();
        int from = 0;
        do {
            int to = Math.min(text.length(), from + PART_CHARS);
            to += to < text.length() && Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
            roomFor(to - from)
                    .splices
                    .add(new TextPatch.Splice(
                            from == 0 ? splice.keep() : 0, from == 0 ? splice.drop() : 0, text.substring(from, to)));
            from = to;
        } while (from < text.length());
    }

    private void addAsset(String asset) {
        long amount = next.wallet().balance(asset);
        if (amount != base.wallet().balance(asset) && !addItem(asset)) {
            roomFor(asset.length()).balances.put(asset, amount);
        }
    }

    /** Returns whether the asset is an item whose data the client is to have. */
    private boolean addItem(String id) {
        Goods.ItemData data = shown(next, id);
        if (data == null) {
            return false;
        }
        Goods.ItemData was = shown(base, id);
        TextPatch patch = was == null
                ? TextPatch.whole(data.json())
                : RopeDiff.patch(new Leaf(null, was.json()), new Leaf(null, data.json()));
        Content part = roomFor(id.length() + data.type().length() + patch.size());
        part.items = part.items.isEmpty() ? new LinkedHashMap<>(4) : part.items;
        part.items.put(
                id,
                new ServerFrame.Status.Item(data.type(), patch, next.wallet().isLocked(id)));
        return true;
    }

    /** Clients know no versions, so they do not get the data of an item whose upgrade has failed. */
    private Goods.@Nullable ItemData shown(StoredStatus status, String id) {
        Item item = Goods.isItem(id) ? status.wallet().held(id) : null;
        return item == null || upgrader.isOutdated(item.data()) ? null : item.data();
    }
}
