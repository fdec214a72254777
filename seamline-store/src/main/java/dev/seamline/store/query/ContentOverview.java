package dev.seamline.store.query;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ContentVersion;
import dev.seamline.core.store.Store;
import java.util.List;

/**
 * The content as an operator sees it.
 *
 * @param current 0 if nothing is published
 * @param versions one page of them, newest first
 */
public record ContentOverview(long current, List<ContentVersion> versions, List<Running> nodes) {
    /** A live node, and the version that it ran at its last commit. */
    public record Running(long node, long version) {}

    public static ContentOverview of(Store store, long before, int limit) {
        List<Running> nodes = store.survey(new NodeId(0), 1).members().stream()
                .map(member -> new Running(member.node().value(), member.load().content()))
                .toList();
        return new ContentOverview(store.content().current(), store.content().versions(before, limit), nodes);
    }
}
