package dev.seamline.core.text;

import dev.seamline.protocol.TextPatch;
import java.util.ArrayList;
import java.util.List;

/** Finds where two ropes differ. It reads only the parts that they do not share. */
public final class RopeDiff {
    /** Edits that are closer together are one, since each costs a few bytes. */
    private static final int LEAST_KEPT_CHARS = 4;

    /** A stretch of the old text, and the stretch of the new one that takes its place. */
    public record Edit(int oldFrom, int oldTo, int from, int to) {
        int growth() {
            return to - from - (oldTo - oldFrom);
        }
    }

    private final List<Edit> edits = new ArrayList<>(2);
    private int oldDone;
    private int done;

    private RopeDiff() {}

    /** From left to right. None starts or ends inside a surrogate pair. */
    public static List<Edit> between(Rope old, Rope now) {
        RopeDiff diff = new RopeDiff();
        diff.compare(old, 0, now, 0);
        diff.editUpTo(old.length(), now.length());
        diff.edits.replaceAll(edit -> trimmed(edit, old, now));
        diff.edits.removeIf(edit -> edit.oldFrom == edit.oldTo && edit.from == edit.to);
        return diff.edits;
    }

    public static TextPatch patch(Rope old, Rope now) {
        return old.length() == 0 ? TextPatch.whole(now.toString()) : patch(old, now, between(old, now));
    }

    /** {@code edits} are those {@link #between} the two. */
    public static TextPatch patch(Rope old, Rope now, List<Edit> edits) {
        List<TextPatch.Splice> splices = new ArrayList<>(edits.size());
        int oldDone = 0;
        for (Edit edit : edits) {
            splices.add(new TextPatch.Splice(
                    edit.oldFrom - oldDone, edit.oldTo - edit.oldFrom, now.subSequence(edit.from, edit.to)));
            oldDone = edit.oldTo;
        }
        return new TextPatch(old.length(), splices);
    }

    void compare(Rope old, int oldAt, Rope now, int at) {
        if (old == now) {
            keep(oldAt, at, now.length());
        } else {
            now.match(old, oldAt, at, this);
        }
    }

    /** A member starts with a bracket if it is the first, and otherwise with a comma. */
    void keepMembers(int oldAt, int at, int chars, boolean sameMark) {
        int skipped = sameMark ? 0 : 1;
        keep(oldAt + skipped, at + skipped, chars - skipped);
    }

    /** Both texts have the same here. All since the last such stretch may differ. */
    void keep(int oldAt, int at, int chars) {
        if (chars > 0) {
            // Both halves of a union keep the comma between them.
            int kept = Math.max(0, done - at);
            editUpTo(oldAt + kept, at + kept);
            oldDone = oldAt + chars;
            done = at + chars;
        }
    }

    private void editUpTo(int oldAt, int at) {
        if (oldAt == oldDone && at == done) {
            return;
        }
        Edit last = edits.isEmpty() ? null : edits.get(edits.size() - 1);
        if (last != null && done - last.to < LEAST_KEPT_CHARS) {
            edits.set(edits.size() - 1, new Edit(last.oldFrom, oldAt, last.from, at));
        } else {
            edits.add(new Edit(oldDone, oldAt, done, at));
        }
    }

    private static Edit trimmed(Edit edit, Rope old, Rope now) {
        int most = Math.min(edit.oldTo - edit.oldFrom, edit.to - edit.from);
        if (most == 0) {
            return edit;
        }
        String was = old.subSequence(edit.oldFrom, edit.oldTo);
        String is = now.subSequence(edit.from, edit.to);
        int head = 0;
        while (head < most && was.charAt(head) == is.charAt(head)) {
            head++;
        }
        head -= head > 0 && Character.isHighSurrogate(is.charAt(head - 1)) ? 1 : 0;
        int tail = 0;
        while (tail < most - head && was.charAt(was.length() - 1 - tail) == is.charAt(is.length() - 1 - tail)) {
            tail++;
        }
        tail -= tail > 0 && Character.isLowSurrogate(is.charAt(is.length() - tail)) ? 1 : 0;
        return new Edit(edit.oldFrom + head, edit.oldTo - tail, edit.from + head, edit.to - tail);
    }
}
