package dev.seamline.server.edge.web;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;

/** Answers requests for pages: the server's own, or a game's {@code Site}, which explains the records' parts. */
@FunctionalInterface
public interface PageSource {
    /** The answer, or empty for 404. It must not block. */
    Optional<Page> answer(Request request);

    record Request(String method, String path, boolean local, boolean fromOwnPage) {}

    record Page(int status, Map<String, String> headers, ByteBuffer body) {}
}
