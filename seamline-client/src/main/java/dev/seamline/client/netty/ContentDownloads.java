package dev.seamline.client.netty;

import dev.seamline.protocol.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * Fetches public content over HTTP, from the port that a client plays on.
 *
 * @param trust the certificates to trust, or null for the JVM's
 */
@ApiStatus.Internal
public record ContentDownloads(List<URI> servers, @Nullable TrustManagerFactory trust) {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final int DOWNLOAD_SECONDS = 120;
    // Each has a thread, so clients that trust the same share one.
    private static final Map<@Nullable TrustManagerFactory, HttpClient> CLIENTS =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** The record's JSON, from the first server that gives it. Version 0 stands for the one that the server runs. */
    public CompletableFuture<String> fetch(String name, long version) {
        String path = "public-content/" + URLEncoder.encode(name, StandardCharsets.UTF_8)
                + (version == 0 ? "" : "?version=" + version);
        CompletableFuture<String> json = fetch(servers.get(0), path);
        for (URI next : servers.subList(1, servers.size())) {
            json = json.exceptionallyCompose(failure -> fetch(next, path));
        }
        return json;
    }

    private CompletableFuture<String> fetch(URI server, String path) {
        Endpoint endpoint = Endpoint.of(server);
        URI beside = endpoint.uri().resolve(path);
        URI uri = URI.create(
                (endpoint.scheme() == Endpoint.Scheme.WS ? "http:" : "https:") + beside.getRawSchemeSpecificPart());
        return CLIENTS.computeIfAbsent(trust, ContentDownloads::newClient)
                .sendAsync(
                        HttpRequest.newBuilder(uri)
                                .header("accept-encoding", "gzip")
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray())
                .orTimeout(DOWNLOAD_SECONDS, TimeUnit.SECONDS)
                .thenApply(ContentDownloads::data);
    }

    private static String data(HttpResponse<byte[]> response) {
        boolean zipped = response.headers().allValues("content-encoding").contains("gzip");
        InputStream raw = new ByteArrayInputStream(response.body());
        try (InputStream body = zipped ? new GZIPInputStream(raw) : raw) {
            if (response.statusCode() == 200) {
                return new String(body.readAllBytes(), StandardCharsets.UTF_8);
            }
            boolean explained = response.headers().allValues("content-type").contains("application/problem+json");
            throw new IOException("The server answered " + response.statusCode() + ". "
                    + (explained ? Json.LENIENT.readTree(body).path("detail").asString("") : ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static HttpClient newClient(@Nullable TrustManagerFactory trust) {
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trust == null ? null : trust.getTrustManagers(), null);
            return HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(CONNECT_TIMEOUT)
                    .sslContext(tls)
                    .build();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("TLS cannot be set up; check the trusted certificates", e);
        }
    }
}
