package dev.seamline.server;

import dev.seamline.server.base.config.SettingText;
import dev.seamline.server.edge.console.LocalToken;
import dev.seamline.server.edge.http.ApiTokens;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The secrets that open the HTTP API and the console. */
final class ApiSecrets {
    private static final int MIN_TOKEN_CHARS = 24;

    String apiToken = "";
    String apiReadToken = "";

    @Nullable
    Path consoleTokenFile;

    boolean hasApiToken() {
        return !SettingText.stripped(apiToken + apiReadToken).isEmpty();
    }

    /** Empty outside development: a proxy's requests may look local, and a server's output is often collected. */
    String localToken(boolean development) {
        return consoleTokenFile != null && development && !hasApiToken() ? LocalToken.keptIn(consoleTokenFile) : "";
    }

    ApiTokens tokens(boolean loopback, String localToken) {
        String write = cleaned(ApiTokens.WRITE_VARIABLE, apiToken);
        String read = cleaned(ApiTokens.READ_VARIABLE, apiReadToken);
        if (!loopback
                && Stream.of(write, read).anyMatch(token -> !token.isEmpty() && token.length() < MIN_TOKEN_CHARS)) {
            throw StartException.usage("Other machines can reach the API and could guess a short token, so use "
                    + MIN_TOKEN_CHARS + " characters or more.");
        }
        return new ApiTokens(write, read, localToken);
    }

    private static String cleaned(String variable, String given) {
        String token = SettingText.stripped(given);
        if (SettingText.isQuoted(token)) {
            throw StartException.usage(
                    variable + " has quotes around it, which callers would have to send too, so take them off.");
        }
        return token;
    }
}
