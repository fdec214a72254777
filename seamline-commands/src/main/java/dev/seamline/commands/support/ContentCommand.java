package dev.seamline.commands.support;

import dev.seamline.api.Game;
import dev.seamline.api.InvalidContentException;
import dev.seamline.api.content.ContentFiles;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.content.ContentLibrary.Publication;
import dev.seamline.core.content.Draft;
import dev.seamline.core.store.ContentVersion;
import dev.seamline.protocol.Json;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.ContentOverview;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** An operator's hand on the content. It needs no server, since none may start until it has been used. */
@Command(name = "content", description = "Checks, publishes, lists or restores versions of the game's content.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ContentCommand {
    private static final String FOLDER = "Holds all of the game's content files.";

    @Spec
    CommandSpec spec;

    @Command(name = "check", description = "Reads a folder with this build's rules. It needs no store.")
    int check(@Parameters(paramLabel = "FOLDER", description = FOLDER) Path folder, @Mixin Output output) {

        try {
            Draft draft =
                    libraryOf(((Root) spec.root().userObject()).games().get(0)).check(read(folder));
            output.line(
                    "The content is valid: %s.", String.join(", ", draft.files().keySet()));
            output.figures(Map.of("digest", draft.digest(), "problems", List.of()));
            return 0;
        } catch (InvalidContentException e) {
            return refuse(e, output);
        }
    }

    @Command(name = "publish", description = "Checks a folder, and makes it the current version for every node.")
    int publish(
            @Parameters(paramLabel = "FOLDER", description = FOLDER) Path folder,
            @Option(names = "--note", paramLabel = "TEXT", defaultValue = "", description = "Says what has changed.")
                    String note,
            @Option(
                            names = "--url",
                            paramLabel = "URL",
                            description = "Sends it to this server with SEAMLINE_API_TOKEN, and not to the store.")
                    @Nullable
                    String url,
            @Mixin StoreOption db,
            @Mixin Output output)
            throws InterruptedException {
        output.require(url == null || db.db == null, "Give --url or --db, not both.");
        try {
            Map<String, String> files = read(folder);
            if (url != null) {
                ServerOption server = new ServerOption();
                server.given = url;
                Map<String, Object> body = Map.of("files", files, "note", note);
                return report(
                        Json.LENIENT.treeToValue(server.call(output, "PUT", "/v1/content", body), Publication.class),
                        output);
            }
            try (JdbcStore store = JdbcStore.openBeside(db.url())) {
                ContentLibrary library = libraryOf(db.requireGameOf(store, "content publish"));
                return report(
                        output.during("Publishing", () -> library.publish(store.content(), library.check(files), note)),
                        output);
            }
        } catch (InvalidContentException e) {
            return refuse(e, output);
        }
    }

    @Command(name = "restore", description = "Publishes the files of an earlier version again, under the next number.")
    int restore(
            @Parameters(paramLabel = "VERSION", description = "Its number, as list shows it.") long version,
            @Mixin StoreOption db,
            @Mixin Output output) {
        try (JdbcStore store = JdbcStore.openBeside(db.url())) {
            Publication restored =
                    libraryOf(db.requireGameOf(store, "content restore")).restore(store.content(), version);
            if (restored == null) {
                throw new CommandFailedException("There is no version " + version + ", so take a number from "
                        + output.commandLine("content list") + ".");
            }
            return report(restored, output);
        } catch (InvalidContentException e) {
            return refuse(e, output);
        }
    }

    @Command(name = "list", description = "Lists the versions, newest first, and what each node runs.")
    void list(
            @Option(names = "--limit", paramLabel = "N", defaultValue = "20", description = "How many (default: 20).")
                    int limit,
            @Mixin StoreOption db,
            @Mixin Output output) {
        output.requireWithin("--limit", limit, 1, Integer.MAX_VALUE);
        ContentOverview overview = db.read(output, store -> ContentOverview.of(store, Long.MAX_VALUE, limit));
        if (overview.versions().isEmpty()) {
            output.line("No content is published.");
        }
        for (ContentVersion version : overview.versions()) {
            output.line(version.number() + "  " + Words.time(version.atMs()) + "  " + version.digest() + "  "
                    + (version.shipped() ? "shipped" : "by hand") + "  " + version.note());
        }
        overview.nodes().stream()
                .filter(node -> node.version() > 0)
                .forEach(node -> output.line("Node %d runs version %d.", node.node(), node.version()));
        output.figures(overview);
    }

    private static ContentLibrary libraryOf(Game game) {
        return new ContentLibrary(game.name(), game.spec().content());
    }

    /** A folder's CSV and JSON files, but for those that editors and file managers hide there. */
    private static Map<String, String> read(Path folder) {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path path : entries.toList()) {
                String name = String.valueOf(path.getFileName());
                if (name.matches("(?i)[^.~].*\\.(csv|json)") && Files.isRegularFile(path)) {
                    try (InputStream in = Files.newInputStream(path)) {
                        files.put(name, ContentFiles.text(name, in));
                    }
                }
            }
        } catch (IOException e) {
            throw new CommandFailedException(folder + " cannot be read ("
                    + e.getClass().getSimpleName() + "), so name the folder that holds the content files.");
        }
        return files;
    }

    private static int report(Publication publication, Output output) {
        output.line(
                publication.added()
                        ? "Published version %d. Each running node takes it up by itself."
                        : "Version %d has the same files, so nothing has changed.",
                publication.version());
        output.figures(publication);
        return 0;
    }

    private static int refuse(InvalidContentException refusal, Output output) {
        refusal.problems().forEach(problem -> output.line("- " + problem));
        output.line("The content is refused, and nothing has changed.");
        output.figures(Map.of("problems", refusal.problems()));
        return 1;
    }
}
