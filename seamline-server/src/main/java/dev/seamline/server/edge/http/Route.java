package dev.seamline.server.edge.http;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * One call of the API.
 *
 * @param template the path's segments, of which those in braces are the caller's
 * @param parameters what its query may hold
 */
record Route(
        String method,
        List<String> template,
        Set<String> parameters,
        Function<ApiRequest, CompletableFuture<Answer>> handler) {
    /** {@code call} names the query's parameters too, as in {@code GET /v1/items/{id}/ledger?before&limit}. */
    static Route of(String call, Function<ApiRequest, CompletableFuture<Answer>> handler) {
        String[] words = call.split("[ ?&]", -1);
        return new Route(words[0], segments(words[1]), Set.of(Arrays.copyOfRange(words, 2, words.length)), handler);
    }

    static List<String> segments(String path) {
        return List.of(path.split("/", -1));
    }

    String name() {
        return method + ' ' + String.join("/", template);
    }

    boolean matches(List<String> path) {
        boolean matches = path.size() == template.size();
        for (int i = 0; matches && i < path.size(); i++) {
            matches = template.get(i).startsWith("{") || template.get(i).equals(path.get(i));
        }
        return matches;
    }

    CompletableFuture<Answer> call(List<String> path, String query, byte[] body) {
        Map<String, String> parts = new HashMap<>();
        for (int i = 0; i < path.size(); i++) {
            String name = template.get(i);
            if (name.startsWith("{")) {
                parts.put(name.substring(1, name.length() - 1), path.get(i));
            }
        }
        Map<String, String> given = new HashMap<>();
        for (String pair : query.isEmpty() ? new String[0] : query.split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (!parameters.contains(sides[0]) || given.put(sides[0], sides.length < 2 ? "" : sides[1]) != null) {
                throw Problem.malformed(sides[0], "This call takes no such parameter, or takes it only once.");
            }
        }
        return handler.apply(new ApiRequest(parts, given, body));
    }
}
