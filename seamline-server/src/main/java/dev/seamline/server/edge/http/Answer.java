package dev.seamline.server.edge.http;

import dev.seamline.protocol.Json;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A response. From status 400 on, its body is an RFC 9457 problem document. {@code text} stands in for the JSON. */
public record Answer(
        int status,
        ObjectNode body,
        Map<String, String> headers,
        @Nullable String text) {

    public static Answer text(String contentType, String text) {
        return new Answer(
                200, Json.LENIENT.createObjectNode(), Map.of("content-type", contentType), text.stripTrailing());
    }

    static Answer of(int status, Object body) {
        return new Answer(
                status, body instanceof ObjectNode tree ? tree : Json.LENIENT.valueToTree(body), Map.of(), null);
    }

    public static Answer problem(int status, String detail) {
        ObjectNode body = Json.LENIENT
                .createObjectNode()
                .put("status", status)
                .put("title", HttpResponseStatus.valueOf(status).reasonPhrase())
                .put("detail", detail);
        Map<String, String> headers = switch (status) {
            case 401 -> Map.of("www-authenticate", "Bearer");
            case 503 -> Map.of("retry-after", "1");
            default -> Map.of();
        };
        return new Answer(status, body, headers, null);
    }

    /** A problem that also shows what is stored. */
    static Answer problem(int status, String detail, ObjectNode stored) {
        Answer answer = problem(status, detail);
        answer.body().setAll(stored);
        return answer;
    }

    public Answer withHeaders(Map<String, String> headers) {
        return new Answer(status, body, headers, text);
    }

    public FullHttpResponse toResponse() {
        byte[] bytes = text == null ? Json.LENIENT.writeValueAsBytes(body) : text.getBytes(StandardCharsets.UTF_8);
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(status),
                Unpooled.buffer(bytes.length + 1).writeBytes(bytes).writeByte('\n'));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, status < 400 ? "application/json" : "application/problem+json")
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .setInt(HttpHeaderNames.CONTENT_LENGTH, bytes.length + 1);
        headers.forEach(response.headers()::set);
        return response;
    }
}
