package dev.seamline.core.state;

import org.jetbrains.annotations.ApiStatus;

/** Bounds what a connection is sent again or unasked, since a few bytes can ask for a hundred kilobytes. It is not stored. */
@ApiStatus.Internal
public final class Resends {
    private long catchUpAtMs;
    private long answersUntilMs;
    private long answerChars;
    private long invalidInputAtMs;

    /** Whether the status and the events may go again now. If so, they may not for a period. */
    public boolean takeCatchUp(long nowMs, int periodMs) {
        if (nowMs < catchUpAtMs) {
            return false;
        }
        catchUpAtMs = nowMs + periodMs;
        return true;
    }

    /** Whether the client may be told of an invalid input now. If so, it may not for a period. */
    public boolean takeInvalidInput(long nowMs, int periodMs) {
        if (nowMs < invalidInputAtMs) {
            return false;
        }
        invalidInputAtMs = nowMs + periodMs;
        return true;
    }

    /** Whether an answer of this size may go again now. */
    public boolean takeAnswer(int chars, long nowMs, int periodMs, int maxChars) {
        if (nowMs >= answersUntilMs) {
            answersUntilMs = nowMs + periodMs;
            answerChars = 0;
        }
        boolean hasRoom = answerChars < maxChars;
        answerChars += chars;
        return hasRoom;
    }
}
