package dev.seamline.core.content;

import dev.seamline.api.InvalidContentException;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.ContentVersion;
import dev.seamline.core.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what a starting server does with the files of its build, and which version it starts with. */
public final class ShippedContent {
    private final ContentLibrary library;
    private final Draft draft;

    /** Throws an {@link InvalidContentException} if the build's own files are not valid. */
    public ShippedContent(ContentLibrary library, Map<String, String> files) {
        this.library = library;
        draft = library.check(files);
    }

    /**
     * Publishes the files if that undoes nobody's work, and fills the library.
     *
     * @return what an operator should know, if the server does not run its own files as the current version
     * @throws InvalidContentException if the build cannot read what the cluster runs
     */
    public @Nullable String admit(Store store, String build, int leaseMs) {
        List<Long> running = running(store, leaseMs);
        ContentStore stored = store.content();
        List<ContentVersion> versions = stored.versions(Long.MAX_VALUE, Integer.MAX_VALUE);
        while (isDue(versions, !running.isEmpty())) {
            long next = versions.isEmpty() ? 1 : versions.get(0).number() + 1;
            library.add(stored, next, draft, /* shipped= */ true, "Build " + build);
            versions = stored.versions(Long.MAX_VALUE, Integer.MAX_VALUE);
        }
        return startWith(stored, versions, running);
    }

    /** Says or throws what {@link #admit} would, and changes nothing in the store. */
    public @Nullable String rehearse(Store store, int leaseMs) {
        List<Long> running = running(store, leaseMs);
        List<ContentVersion> versions = store.content().versions(Long.MAX_VALUE, Integer.MAX_VALUE);
        return isDue(versions, !running.isEmpty()) ? null : startWith(store.content(), versions, running);
    }

    /** The versions that other servers run, newest first. This one's own nodes have named none yet. */
    private static List<Long> running(Store store, int leaseMs) {
        return store.survey(new NodeId(0), 1).members().stream()
                .filter(member -> member.silentMs() < leaseMs)
                .map(member -> member.load().content())
                .filter(version -> version > 0)
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private @Nullable String startWith(ContentStore stored, List<ContentVersion> versions, List<Long> running) {
        ContentVersion current = versions.get(0);
        if (current.digest().equals(draft.digest())) {
            library.use(draft.content().numbered(current.number()), current.number());
            return null;
        }
        // So that only the files that differ are read.
        library.use(draft.content(), 0);
        try {
            library.use(library.load(stored, current.number()), current.number());
            return "Version " + current.number() + " of the content stays, though this build's files differ, since "
                    + (isByHand(versions) ? "it was published by hand" : "servers of a later build run it")
                    + ". To use this build's files, run: content publish FOLDER";
        } catch (InvalidContentException e) {
            return joinLaggards(stored, running, current.number(), e);
        }
    }

    private boolean isDue(List<ContentVersion> versions, boolean othersRun) {
        if (versions.isEmpty()) {
            return true;
        }
        List<String> shipped = versions.stream()
                .filter(ContentVersion::shipped)
                .map(ContentVersion::digest)
                .toList();
        String current = versions.get(0).digest();
        boolean isNew = !shipped.contains(draft.digest());
        if (shipped.isEmpty() || !shipped.get(0).equals(current)) {
            // What was published by hand stays. Once a build has caught up with it, later builds lead again.
            return current.equals(draft.digest());
        }
        // An old build that restarts during a rolling upgrade must not take the cluster back.
        return !current.equals(draft.digest()) && (isNew || !(othersRun || isByHand(versions)));
    }

    /** Whether somebody chose the current files, even if a build has since caught up with them. */
    private static boolean isByHand(List<ContentVersion> versions) {
        String current = versions.get(0).digest();
        return versions.stream()
                .takeWhile(version -> version.digest().equals(current))
                .anyMatch(version -> !version.shipped());
    }

    /** In a rolling upgrade, an old build may run what its peers still do. Any other old version would undo a publication. */
    private String joinLaggards(ContentStore stored, List<Long> running, long current, InvalidContentException why) {
        for (long version : running) {
            try {
                library.use(library.load(stored, version), current);
                return "This build cannot read version " + current + " of the content, so it runs version " + version
                        + ", as other servers still do. " + why.getMessage();
            } catch (InvalidContentException e) {
                // That one is another build's too.
            }
        }
        List<String> problems = new ArrayList<>(why.problems());
        problems.add("That is in version " + current + ", the store's current one, which this build cannot read."
                + " Publish files that it can, with its own command: content publish FOLDER");
        throw new InvalidContentException(problems);
    }
}
