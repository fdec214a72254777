package dev.seamline.verify.trial;

/** How large a bot makes its character. */
public enum CharacterSize {
    /** A few KB. */
    SMALL,
    /** Its status has more parts than may be on their way at once, and so have its bursts of events. */
    LARGE,
    /** Large, and with an attached entity that makes the two too large to be sent to another node. */
    HUGE,
    /** Its bag is full, so that items are pending. It can leave no marks, and takes no part in the rest of the game. */
    HOARDER
}
