package dev.seamline.server.job.outbox;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.net.BoundedBody;
import dev.seamline.server.base.net.HttpClients;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** A webhook or a service at a URL. Both get the same signed POST. */
public final class Endpoint implements EventSink, CallTarget {
    private static final int MAX_PORT = 65_535;

    /** The statuses below 500 that ask for another try. */
    private static final Set<Integer> TRY_LATER = Set.of(408, 409, 425, 429);

    private final URI uri;
    private final Signer signer;
    private final int replyBytes;
    private final HttpClients clients = new HttpClients();

    /** Throws {@link IllegalArgumentException} for a URL that it cannot post to. */
    public Endpoint(URI uri, Signer signer, int replyBytes) {
        if (!String.valueOf(uri.getScheme()).matches("https?")
                || uri.getHost() == null
                || uri.getUserInfo() != null
                || uri.getPort() > MAX_PORT) {
            throw new IllegalArgumentException("The URL is malformed.");
        }
        this.uri = uri;
        this.signer = signer;
        this.replyBytes = replyBytes;
    }

    @Override
    public void publish(OutboxEvent event) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = post(event.id(), envelope(event, event.type(), event.json()));
        if (response.statusCode() / 100 != 2) {
            throw new TryFailedException(response.statusCode(), response.headers());
        }
    }

    @Override
    public Answer answer(OutboxEvent event, ServiceCall call) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = post(
                event.id(),
                envelope(event, call.type(), call.request())
                        .put("caller", call.caller().text()));
        int status = response.statusCode();
        if (status >= 500 || TRY_LATER.contains(status)) {
            throw new TryFailedException(status, response.headers());
        }
        // A body that was cut short is too long for a reply, so the caller is never given part of one.
        String body = new String(response.body(), StandardCharsets.UTF_8);
        return status / 100 == 2
                ? new Answer(true, body)
                : new Answer(false, "HTTP " + status + (body.isEmpty() ? "" : ": " + body));
    }

    private static ObjectNode envelope(OutboxEvent event, String type, String json) {
        return Json.LENIENT
                .createObjectNode()
                .put("id", event.id())
                .put("type", type)
                .put("timestamp", Instant.ofEpochMilli(event.atMs()).toString())
                .putRawValue("data", new RawValue(json));
    }

    private HttpResponse<byte[]> post(String id, ObjectNode envelope) throws IOException, InterruptedException {
        byte[] body = Json.LENIENT.writeValueAsString(envelope).getBytes(StandardCharsets.UTF_8);
        String header = headerOf(id);
        long epochSecond = Instant.now().getEpochSecond();
        return clients.current()
                .send(
                        HttpRequest.newBuilder(uri)
                                .header("content-type", "application/json")
                                .header("user-agent", "Seamline")
                                .header("webhook-id", header)
                                .header("webhook-timestamp", Long.toString(epochSecond))
                                .header("webhook-signature", signer.sign(header, epochSecond, body))
                                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                                .build(),
                        head -> new BoundedBody(replyBytes));
    }

    /** An outside match's ID is any text, but a header takes only some, and a '.' would blur what is signed. */
    static String headerOf(String id) {
        return URLEncoder.encode(id, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace(".", "%2E")
                .replace("%3A", ":")
                .replace("%2F", "/");
    }
}
