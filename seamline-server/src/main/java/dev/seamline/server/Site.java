package dev.seamline.server;

import dev.seamline.server.edge.web.PageSource;
import dev.seamline.server.edge.web.Pages;
import dev.seamline.server.edge.web.WebFiles;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;

/** A game's own pages: it answers the HTTP requests that are not the server's. It runs on a gateway's thread, so it must not block. */
@FunctionalInterface
public interface Site {
    /** The answer, or empty for 404. */
    Optional<Page> answer(Request request);

    /**
     * Serves a folder of the class path, such as {@code /web} for {@code src/main/resources/web}. A path that ends in a
     * slash gets that folder's {@code index.html}. Files from a jar are kept in memory once they were asked for.
     */
    static Site files(String folder) {
        ClassLoader caller = Thread.currentThread().getContextClassLoader();
        PageSource files = new WebFiles(caller == null ? Site.class.getClassLoader() : caller, "/", folder, Pages.OPEN);
        return request -> files.answer(new PageSource.Request(
                        request.method(), request.path(), request.local(), request.fromOwnPage()))
                .map(page -> new Page(page.status(), page.headers(), page.body()));
    }

    /**
     * A request. A HEAD comes as a GET.
     *
     * @param path as it was sent, not decoded, and without the query
     * @param local whether it comes from this machine, through no proxy, and names a loopback host
     * @param fromOwnPage whether its Origin names its Host. Browsers send an Origin with every POST
     */
    record Request(String method, String path, boolean local, boolean fromOwnPage) {}

    /** An answer. The server adds its length, and leaves the body's position alone. */
    record Page(int status, Map<String, String> headers, ByteBuffer body) {}
}
