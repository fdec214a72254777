package dev.seamline.commands.support;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.commands.terminal.Progress;
import dev.seamline.commands.terminal.WrongUsageException;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.config.SettingFiles;
import dev.seamline.server.base.config.SettingText;
import dev.seamline.server.edge.http.ApiTokens;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The server of a command that changes something. Only an entity's owner may, and only a server has the game's rules. */
final class ServerOption extends ConfigOption {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration ANSWER_TIMEOUT = Duration.ofHours(1);

    @Option(names = "--url", paramLabel = "URL", description = "Any server of the game (default: this machine's).")
    @Nullable
    String given;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Holds the API token (default: SEAMLINE_API_TOKEN).")
    @Nullable
    Path tokenFile;

    static String encode(String segment) {
        return URLEncoder.encode(segment, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** Returns the answer, or ends the command with the server's own reason. */
    JsonNode call(Output output, String method, String path, Map<String, ?> body) throws InterruptedException {
        String url = given != null ? given : setup().url();
        output.require(
                url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?"),
                "--url is not a server's address, so write it as http://HOST:PORT or https://HOST.");
        Progress waiting = output.progress("Waiting for the server", 0);
        try (waiting) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(url.replaceFirst("/$", "") + path))
                    .header("Authorization", "Bearer " + ApiTokens.check("The token", token(output)))
                    .timeout(ANSWER_TIMEOUT)
                    .method(method, HttpRequest.BodyPublishers.ofString(Json.LENIENT.writeValueAsString(body)))
                    .build();
            HttpResponse<String> response = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(CONNECT_TIMEOUT)
                    .build()
                    .send(request, HttpResponse.BodyHandlers.ofString());
            JsonNode answer = Json.LENIENT.readTree(response.body());
            if (response.statusCode() / 100 != 2) {
                throw new CommandFailedException(
                        answer.path("detail").asString("The server answered " + response.statusCode() + "."));
            }
            return answer;
        } catch (IOException | JacksonException e) {
            throw new CommandFailedException("No Seamline server answered at " + url + " ("
                    + e.getClass().getSimpleName()
                    + "), so start the game or name a server with --url. The command is safe to repeat.");
        } catch (IllegalArgumentException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
    }

    private String token(Output output) {
        String token = tokenFile == null
                ? SettingText.unquoted(System.getenv().getOrDefault(ApiTokens.WRITE_VARIABLE, ""))
                : SettingText.unquoted(SettingFiles.text("--token-file", tokenFile.toString()));
        output.require(
                !token.isEmpty(), "There is no token, so set " + ApiTokens.WRITE_VARIABLE + " as the server has it.");
        return token;
    }
}
