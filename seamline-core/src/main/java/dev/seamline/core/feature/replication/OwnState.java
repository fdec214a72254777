package dev.seamline.core.feature.replication;

import dev.seamline.core.engine.commit.UncommittedSpawns;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.player.StatusSender;
import dev.seamline.core.feature.player.StoredStatus;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.RopeDiff;
import dev.seamline.protocol.DeltaWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state that a snapshot shows its player, and how it differs from one that the client has.
 *
 * @param patch null if it is that of the base view
 * @param waiting the live state differs by too much for a snapshot, so it must be stored and come as a status
 */
record OwnState(Rope state, DeltaWriter.@Nullable StatePatch patch, boolean waiting) {
    /** A snapshot is sent again and again until it is acknowledged, and has no parts. */
    private static final int MOST_CHARS = 8 * 1024;

    /** A patch up to this size is not worth the risk that the client lacks a status. */
    private static final int SHORT_CHARS = 64;

    /** More than a name that Seamline gives, of which an edit may hold only a part. */
    private static final int NAME_CHARS = 48;

    /** Null if no snapshot may be sent now. {@code base} is empty if there is no base view. */
    static @Nullable OwnState of(Resident player, CharSequence base, UncommittedSpawns spawns) {
        Rope live = player.told();
        if (live == base) {
            return new OwnState(live, null, false);
        }
        Option best = base instanceof Rope view
                ? Option.of(0, view, live)
                : live.length() <= StoredStatus.SMALL_CHARS ? Option.of(0, Leaf.NOTHING, live) : null;
        StoredStatus told = best == null || (best.chars > SHORT_CHARS && live.length() > StoredStatus.SMALL_CHARS)
                ? StatusSender.toldTo(player)
                : null;
        if (told != null) {
            Option other = Option.of(told.version(), told.state(), live);
            best = best == null || other.chars + SHORT_CHARS < best.chars ? other : best;
        }
        if (best == null) {
            return null;
        } else if (best.chars > MOST_CHARS) {
            Rope stale = best.from;
            return new OwnState(
                    stale,
                    stale == base ? null : new Option(best.statusVersion, stale, List.of(), 0).patch(stale),
                    true);
        }
        return best.names(spawns, live) ? null : new OwnState(live, best.patch(live), false);
    }

    private record Option(long statusVersion, Rope from, List<RopeDiff.Edit> edits, int chars) {
        static Option of(long statusVersion, Rope from, Rope live) {
            List<RopeDiff.Edit> edits = RopeDiff.between(from, live);
            int chars = 0;
            for (RopeDiff.Edit edit : edits) {
                chars += Integer.BYTES + edit.to() - edit.from();
            }
            return new Option(statusVersion, from, edits, chars);
        }

        boolean names(UncommittedSpawns spawns, Rope live) {
            return !spawns.isEmpty()
                    && edits.stream()
                            .anyMatch(edit -> spawns.isNamedIn(live.subSequence(
                                    Math.max(0, edit.from() - NAME_CHARS),
                                    Math.min(live.length(), edit.to() + NAME_CHARS))));
        }

        DeltaWriter.StatePatch patch(Rope to) {
            return new DeltaWriter.StatePatch(statusVersion, RopeDiff.patch(from, to, edits));
        }
    }
}
