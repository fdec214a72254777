package dev.seamline.core.store;

import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;

/** The versions of a game's content. Each method is a transaction, as those of {@link Store} are. */
@ApiStatus.Internal
public interface ContentStore {
    /** At most {@code limit} of those with numbers below {@code before}, newest first. */
    List<ContentVersion> versions(long before, int limit);

    /** The text of each file by its name, or none if there is no such version. */
    Map<String, String> files(long version);

    /**
     * Adds a version, or returns false if its number is taken.
     *
     * @throws StoreRefusedException if the store belongs to another game
     */
    boolean add(String game, ContentVersion version, Map<String, String> files);

    /** The number of the current version, or 0 if there is none. */
    default long current() {
        return versions(Long.MAX_VALUE, 1).stream()
                .mapToLong(ContentVersion::number)
                .findFirst()
                .orElse(0);
    }
}
