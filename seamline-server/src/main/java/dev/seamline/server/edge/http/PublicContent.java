package dev.seamline.server.edge.http;

import dev.seamline.api.InvalidContentException;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.core.content.Content;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.content.ContentReader;
import dev.seamline.core.model.Digest;
import dev.seamline.core.store.ContentStore;
import dev.seamline.protocol.Json;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.zip.GZIPOutputStream;

/** Serves the content that a game has made public, to anyone. Each version of a record is encoded once. */
public final class PublicContent implements AutoCloseable {
    private static final String PREFIX = "/public-content/";
    private static final int WAITING = 16_384;
    private static final int OTHERS_WAITING = 1_024;
    private static final int OTHERS_KEPT = 8;
    // Anyone may ask for more versions than are kept, so reading them gets a tenth of one thread's time.
    private static final int REST_PER_READING = 10;
    private static final long SAVED_REST_NS = TimeUnit.MINUTES.toNanos(1);

    /** The buffers are direct, so that a crowd's sockets share them without a copy for each. */
    private record Encoded(long version, String tag, ByteBuffer plain, ByteBuffer zipped) {}

    private record Key(String name, long version) {}

    private final ContentLibrary library;
    private final ContentStore store;
    private final Workers encoder = new Workers("seamline-content", 1, WAITING);
    /** Apart, so that calls for old versions, which must be parsed, hold up nobody who wants the current one. */
    private final Workers loader = new Workers("seamline-content-load", 1, OTHERS_WAITING);

    private final Map<String, Encoded> running = new ConcurrentHashMap<>();
    /** Empty for a version that cannot be served, which is as dear to find out. */
    private final Map<Key, Optional<Encoded>> others =
            Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<Key, Optional<Encoded>> eldest) {
                    return size() > OTHERS_KEPT;
                }
            });

    private final LongSupplier clockNs;
    /** Only the loader's thread uses it. */
    private long restsUntilNs;

    PublicContent(ContentLibrary library, ContentStore store, LongSupplier clockNs) {
        this.clockNs = clockNs;
        restsUntilNs = clockNs.getAsLong() - SAVED_REST_NS;
        this.library = library;
        this.store = store;
    }

    public boolean serves(String path) {
        return path.startsWith(PREFIX);
    }

    /** It does not block, and the future does not fail. */
    public CompletableFuture<FullHttpResponse> answer(HttpRequest request) {
        HttpHeaders headers = request.headers();
        return CompletableFuture.completedFuture(request)
                .thenCompose(this::find)
                .thenApply(found -> response(found, headers))
                .exceptionally(failure -> HttpApi.explain(failure).toResponse())
                .thenApply(response -> {
                    response.headers().set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
                    return response;
                });
    }

    private CompletableFuture<Encoded> find(HttpRequest request) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            throw new Problem(Answer.problem(405, "Use GET.").withHeaders(Map.of("allow", "GET, HEAD")));
        }
        QueryStringDecoder uri = new QueryStringDecoder(request.uri());
        String name = Problem.checked("name", uri::path).substring(PREFIX.length());
        ContentSpec spec = library.specs().stream()
                .filter(each -> each.isPublic() && each.name().equals(name))
                .findAny()
                .orElseThrow(() -> new Problem(
                        404, "The game has no public content of that name. It is the record's, and needs makePublic."));
        Content content = library.progress().content();
        if (content.version() == 0) {
            throw new Problem(503, "The server is starting, so send the same call again.");
        }
        List<String> asked = Problem.checked("version", uri::parameters).get("version");
        long version = asked == null ? content.version() : ContentCalls.version(asked.get(0));
        if (version == content.version()) {
            return encoder.run(() -> ofRunning(spec, content));
        }
        Key key = new Key(name, version);
        Optional<Encoded> kept = others.get(key);
        return kept != null && kept.isPresent()
                ? CompletableFuture.completedFuture(kept.get())
                : loader.run(() -> load(spec, key));
    }

    private Encoded ofRunning(ContentSpec spec, Content content) {
        return running.compute(
                spec.name(),
                (any, kept) -> kept != null && kept.version() == content.version() ? kept : encode(spec, content));
    }

    private Encoded load(ContentSpec spec, Key key) {
        if (key.version() > library.progress().tried()) {
            if (key.version() > store.current()) {
                throw new Problem(ContentCalls.noSuch(key.version()));
            }
            // A client has heard of it from a quicker server. This one must read it anyway, and does so only once.
            library.refresh(store);
        }
        Content content = library.progress().content();
        if (content.version() == key.version()) {
            return ofRunning(spec, content);
        }
        Optional<Encoded> encoded = others.get(key);
        if (encoded == null) {
            encoded = readAtLeisure(spec, key.version());
            others.put(key, encoded);
        }
        // The problems are not shown, since they may quote a column that is not public.
        return encoded.orElseThrow(() ->
                new Problem(404, "This server's build cannot read version " + key.version() + " of the content."));
    }

    private Optional<Encoded> readAtLeisure(ContentSpec spec, long version) {
        long startNs = clockNs.getAsLong();
        if (restsUntilNs - startNs > 0) {
            throw new Problem(503, "Too many other versions have been asked for, so send the same call again later.");
        }
        Optional<Encoded> encoded = read(spec, version);
        long restNs = Math.max(restsUntilNs - startNs, -SAVED_REST_NS);
        restsUntilNs = startNs + restNs + REST_PER_READING * (clockNs.getAsLong() - startNs);
        return encoded;
    }

    private Optional<Encoded> read(ContentSpec spec, long version) {
        Map<String, String> files = store.files(version);
        try {
            return files.containsKey(spec.file())
                    ? Optional.of(encode(spec, ContentReader.readPast(List.of(spec), version, files)))
                    : Optional.empty();
        } catch (InvalidContentException e) {
            return Optional.empty();
        }
    }

    private static Encoded encode(ContentSpec spec, Content content) {
        String json = Json.write(content.get(spec.type()));
        byte[] plain = json.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(zipped)) {
            zip.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String tag = "W/\"" + Long.toHexString(Digest.of("content", json)) + '"';
        return new Encoded(content.version(), tag, direct(plain), direct(zipped.toByteArray()));
    }

    private static ByteBuffer direct(byte[] bytes) {
        return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
    }

    private static FullHttpResponse response(Encoded encoded, HttpHeaders asked) {
        boolean zip = asked.containsValue(HttpHeaderNames.ACCEPT_ENCODING, "gzip", true);
        FullHttpResponse response = asked.containsValue(HttpHeaderNames.IF_NONE_MATCH, encoded.tag(), false)
                ? new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.NOT_MODIFIED)
                : new DefaultFullHttpResponse(
                        HttpVersion.HTTP_1_1,
                        HttpResponseStatus.OK,
                        Unpooled.wrappedBuffer(zip ? encoded.zipped() : encoded.plain()));
        // Not immutable, since a new world on the same address counts from 1 again.
        response.headers()
                .set(HttpHeaderNames.CACHE_CONTROL, "public, no-cache")
                .set(HttpHeaderNames.CONTENT_TYPE, "application/json")
                .set(HttpHeaderNames.ETAG, encoded.tag())
                .set(HttpHeaderNames.VARY, "accept-encoding")
                .set("content-version", encoded.version())
                .set("x-content-type-options", "nosniff");
        if (zip) {
            response.headers().set(HttpHeaderNames.CONTENT_ENCODING, "gzip");
        }
        return response;
    }

    @Override
    public void close() {
        encoder.close();
        loader.close();
    }
}
