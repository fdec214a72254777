package dev.seamline.server.edge.web;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;

/** All the pages of a server: its own, and then the game's. The console's files hold no data, and need no token. */
public final class ServerSite implements PageSource {
    public static final String NO_PLAYGROUND = "The playground is for development: a server on loopback with no login,"
            + " and its own console on the same machine, with a token that may write.";

    private static final String CONSOLE = "/console";

    private final PageSource sdk = WebFiles.own("/sdk/", "/dev/seamline/server/sdk");
    private final PageSource console = WebFiles.own(CONSOLE + '/', "/dev/seamline/server/pages/console");
    private final PageSource playground =
            WebFiles.own(CONSOLE + "/playground/", "/dev/seamline/server/pages/playground");
    private final PageSource game;
    private final boolean development;

    public ServerSite(PageSource game, boolean development) {
        this.game = game;
        this.development = development;
    }

    @Override
    public Optional<Page> answer(Request request) {
        if (request.path().equals(CONSOLE)) {
            return Optional.of(new Page(302, Map.of("location", CONSOLE + '/'), ByteBuffer.allocate(0)));
        }
        return playground
                .answer(request)
                .flatMap(page -> development && request.local() ? Optional.of(page) : Pages.text(403, NO_PLAYGROUND))
                .or(() -> console.answer(request))
                .or(() -> sdk.answer(request))
                .or(() -> game.answer(request));
    }
}
