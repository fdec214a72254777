package dev.seamline.commands.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seamline.client.SeamlineClient;
import dev.seamline.commands.support.ConfigOption;
import dev.seamline.commands.terminal.WrongUsageException;
import dev.seamline.server.base.config.SettingText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where bots connect, and as whom. */
final class ClientsOption extends ConfigOption {
    private static final int MAX_TOKEN_FILE_BYTES = 64 << 20;

    @Option(
            names = "--url",
            paramLabel = "URL",
            split = ",",
            description =
                    "Servers of the game, which share the bots: ws://, wss:// or quic:// (default: this machine's).")
    List<String> urls = new ArrayList<>();

    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "A login token for each bot, one a line (default: the game's own, or guests).")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--first-bot",
            paramLabel = "N",
            description = "The number of the first bot, which picks its token (default: ${DEFAULT-VALUE}).")
    int firstBot = 1;

    @Option(
            names = "--trust",
            paramLabel = "FILE",
            description = "The certificates to trust, in PEM (default: the JVM's).")
    @Nullable
    Path trust;

    List<URI> servers() {
        return (urls.isEmpty() ? List.of(setup().url()) : urls)
                .stream()
                        .map(SettingText::unquoted)
                        .map(ClientsOption::serverAt)
                        .toList();
    }

    private static URI serverAt(String url) {
        if (!url.matches("(https?|wss?|quic)://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?(/[\\w./-]*)?")) {
            throw new WrongUsageException(
                    "--url is not a server's address, so write it as ws://HOST:PORT, wss://HOST or quic://HOST:PORT.");
        }
        return URI.create(url.replaceFirst("^http", "ws"));
    }

    /** One for each bot. No error shows a token. */
    List<String> tokens(int bots, IntFunction<String> tokenOfBot) {
        List<String> tokens = tokenFile == null
                ? IntStream.range(firstBot, firstBot + bots)
                        .mapToObj(tokenOfBot)
                        .toList()
                : linesOf(tokenFile).skip(firstBot - 1L).limit(bots).toList();
        if (tokens.size() < bots) {
            throw new WrongUsageException(tokenFile + " has tokens for only " + tokens.size() + " of " + bots
                    + " bots, so add lines or use fewer --bots.");
        }
        if (new HashSet<>(tokens).size() < bots) {
            throw new WrongUsageException(
                    "Two bots have the same token and would displace each other, so give each its own.");
        }
        return tokens;
    }

    private static Stream<String> linesOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MAX_TOKEN_FILE_BYTES + 1), UTF_8);
            if (text.length() > MAX_TOKEN_FILE_BYTES) {
                throw new WrongUsageException(
                        file + " is larger than " + (MAX_TOKEN_FILE_BYTES >> 20) + " MiB, so check --tokens.");
            }
            return text.lines().map(SettingText::stripped).filter(line -> !line.isEmpty());
        } catch (IOException e) {
            throw new WrongUsageException("The file " + file + " cannot be read, so check --tokens.");
        }
    }

    /** Each bot starts at the next server, and turns to the others if that one goes. */
    SeamlineClient.Builder builder(List<URI> servers, int index, String token) {
        List<URI> order = new ArrayList<>(servers);
        Collections.rotate(order, -index);
        SeamlineClient.Builder builder = SeamlineClient.builder(order.remove(0), token);
        order.forEach(builder::server);
        return trust == null ? builder : builder.trust(trust);
    }
}
