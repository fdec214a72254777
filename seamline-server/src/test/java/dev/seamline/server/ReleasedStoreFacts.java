package dev.seamline.server;

import dev.seamline.api.EntityId;
import dev.seamline.client.SavedSession;

/**
 * What differs from one writing of a released store to the next. It is kept as JSON beside the dump.
 *
 * @param stoppedAtMs when the last server stopped
 * @param session Rob's, saved before the answer to his last action came
 */
record ReleasedStoreFacts(
        long stoppedAtMs,
        EntityId trade,
        EntityId readyCheck,
        EntityId runningMatch,
        EntityId settledMatch,
        SavedSession session) {}
