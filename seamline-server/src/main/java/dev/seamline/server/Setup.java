package dev.seamline.server;

import dev.seamline.api.Game;
import dev.seamline.core.config.Limits;
import org.jetbrains.annotations.ApiStatus;

/**
 * What a tool needs to know of a server.
 *
 * @param db the store's URL, which may hold a password
 * @param url where the server's own machine reaches it over HTTP
 */
@ApiStatus.Internal
public record Setup(Game game, Limits limits, String db, String url) {
    static Setup of(Game game, Settings settings) {
        String host = settings.host.matches("[0.:]+") ? "127.0.0.1" : settings.host;
        return new Setup(
                game,
                settings.limits,
                settings.db,
                (settings.tlsCert == null ? "http://" : "https://")
                        + (host.matches("[^\\[]*:.*") ? '[' + host + ']' : host)
                        + ':'
                        + settings.port);
    }

    /** Leaves out the store, whose password must not reach a log. */
    @Override
    public String toString() {
        return game.name() + " at " + url;
    }
}
