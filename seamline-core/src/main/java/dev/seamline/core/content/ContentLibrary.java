package dev.seamline.core.content;

import dev.seamline.api.InvalidContentException;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.ContentVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One process's content, which is read once for all its nodes. Safe to share between threads. */
public final class ContentLibrary {
    public static final int MAX_NOTE_CHARS = 200;

    /**
     * How far a process has come.
     *
     * @param content the newest version that its build could read
     * @param tried the newest version that it has tried to read
     * @param refusal why it could not read that one
     */
    public record Progress(
            Content content, long tried, @Nullable InvalidContentException refusal) {}

    /** The outcome of publishing. Nothing is {@code added} if the current version has the same files. */
    public record Publication(long version, boolean added) {}

    private final String game;
    private final List<ContentSpec> specs;
    private volatile Progress progress = new Progress(Content.NONE, 0, null);

    public ContentLibrary(String game, List<ContentSpec> specs) {
        this.game = game;
        this.specs = specs;
    }

    public List<ContentSpec> specs() {
        return specs;
    }

    public Progress progress() {
        return progress;
    }

    /** Reads the current version if it is new. That takes time, so no node's thread may call it. */
    public synchronized Progress refresh(ContentStore store) {
        long current = store.current();
        if (current > progress.tried()) {
            try {
                use(load(store, current), current);
            } catch (InvalidContentException e) {
                progress = new Progress(progress.content(), current, e);
            }
        }
        return progress;
    }

    Content load(ContentStore store, long version) {
        return ContentReader.read(specs, store.files(version), progress.content())
                .numbered(version);
    }

    synchronized void use(Content content, long tried) {
        progress = new Progress(content, tried, null);
    }

    /** Throws an {@link InvalidContentException} unless this build would run the files. */
    public Draft check(Map<String, String> files) {
        if (specs.isEmpty()) {
            throw new InvalidContentException(List.of("The game has no content. Add rules.content."));
        }
        return Draft.of(specs, files, progress.content());
    }

    /** Makes the files the current version. It is safe to repeat. */
    public Publication publish(ContentStore store, Draft draft, String note) {
        if (note.length() > MAX_NOTE_CHARS || note.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidContentException(
                    List.of("The note must be one line of at most " + MAX_NOTE_CHARS + " characters."));
        }
        while (true) {
            List<ContentVersion> newest = store.versions(Long.MAX_VALUE, 1);
            long current = newest.isEmpty() ? 0 : newest.get(0).number();
            if (current > 0 && newest.get(0).digest().equals(draft.digest())) {
                return new Publication(current, false);
            } else if (add(store, current + 1, draft, /* shipped= */ false, note)) {
                return new Publication(current + 1, true);
            }
        }
    }

    /** Publishes an earlier version's files again, so that numbers only rise. Null if there is no such version. */
    public @Nullable Publication restore(ContentStore store, long version) {
        Map<String, String> files = ownFiles(store, version);
        return files.isEmpty() ? null : publish(store, check(files), "Version " + version + " again");
    }

    /** A version's files, without those that only another build has. */
    public Map<String, String> ownFiles(ContentStore store, long version) {
        Map<String, String> files = new HashMap<>(store.files(version));
        files.keySet().retainAll(specs.stream().map(ContentSpec::file).toList());
        return files;
    }

    boolean add(ContentStore store, long number, Draft draft, boolean shipped, String note) {
        return store.add(game, new ContentVersion(number, draft.digest(), shipped, note, 0), draft.files());
    }
}
