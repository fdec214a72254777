package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a server said at /metrics. */
record Scrape(String text) {
    static final String TOKEN = "read-secret";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static HttpResponse<String> get(Server server, String path, String token) {
        return get(server.port(), path, token);
    }

    private static HttpResponse<String> get(int port, String path, String token) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Authorization", "Bearer " + token)
                .build();
        return TestServers.get(HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()));
    }

    static Scrape of(Server server) {
        return of(server.port(), TOKEN);
    }

    static Scrape of(int port, String token) {
        HttpResponse<String> response = get(port, "/metrics", token);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        assertThat(response.headers().firstValue("content-type")).hasValue("text/plain; version=0.0.4; charset=utf-8");
        return new Scrape(response.body());
    }

    private Stream<String> samples() {
        return text.lines().filter(line -> !line.startsWith("#"));
    }

    Set<String> names() {
        return samples().map(Scrape::nameOf).collect(Collectors.toSet());
    }

    /** Adds up the series that have these labels, each written as {@code name=value}. With none, it is NaN. */
    double sum(String name, String... labels) {
        return samples()
                .filter(line -> nameOf(line).equals(name))
                .filter(line -> Stream.of(labels).allMatch(label -> line.contains(label.replace("=", "=\"") + '"')))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    private static String nameOf(String sample) {
        return sample.replaceFirst("[{ ].*", "");
    }
}
