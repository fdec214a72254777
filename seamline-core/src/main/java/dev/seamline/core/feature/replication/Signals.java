package dev.seamline.core.feature.replication;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.port.Env;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Passes one tick's signals to the players in whose view they were given. */
final class Signals {
    private Signals() {}

    static void show(
            List<PeerMessage.PlacedSignal> signals, Env env, Residents residents, Scene scene, double viewRadius) {
        Map<Resident, Integer> counts = new HashMap<>();
        int most = env.limit(Limit.TICK_SIGNALS);
        for (PeerMessage.PlacedSignal placed : signals) {
            scene.search(placed.at(), viewRadius, track -> {
                Resident viewer = residents.get(track.id);
                ConnectionRef connection = viewer == null ? null : viewer.connection();
                if (connection != null && counts.merge(viewer, 1, Integer::sum) <= most) {
                    env.send(connection.gateway(), new PeerMessage.ToClient(connection.number(), placed.signal()));
                }
            });
        }
        // Once a tick, and for the same player in every run.
        counts.entrySet().stream()
                .filter(count -> count.getValue() > most)
                .map(count -> count.getKey().id)
                .min(Comparator.naturalOrder())
                .ifPresent(player -> env.exceeded(
                        player,
                        "showing signals",
                        WorkLimit.TICK_SIGNALS,
                        "A player is sent at most " + most + " signals in a tick. The rest are dropped."));
    }
}
