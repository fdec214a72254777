package dev.seamline.core.feature.replication;

import dev.seamline.core.engine.scene.Track;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.View;
import java.util.Arrays;

/** A view, with the track of each of its bodies. The player's own is the first. */
final class Shown {
    static final Shown NOTHING = new Shown(View.EMPTY.tick(), "", "", false, new Body[0], new Track[0]);

    final View view;
    final Body[] bodies;

    /** Shared among the views that list the same bodies. */
    final Track[] tracks;

    Shown(long tick, String space, CharSequence state, boolean partial, Body[] bodies, Track[] tracks) {
        view = new View(tick, space, state, partial, Arrays.asList(bodies));
        this.bodies = bodies;
        this.tracks = tracks;
    }
}
