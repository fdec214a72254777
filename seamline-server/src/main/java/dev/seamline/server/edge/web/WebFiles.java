package dev.seamline.server.edge.web;

import static java.util.Map.entry;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Serves one folder of the class path. */
public final class WebFiles implements PageSource {
    /** No hidden file, no way up, and nothing that some file system reads as a separator. */
    private static final Predicate<String> PLAIN_NAME =
            Pattern.compile("[^.\\\\:%\\p{Cc}][^\\\\:%\\p{Cc}]*").asMatchPredicate();

    private static final String UTF8 = "; charset=utf-8";
    private static final Map<String, String> TYPES = Map.ofEntries(
            entry("html", "text/html" + UTF8),
            entry("css", "text/css" + UTF8),
            entry("js", "text/javascript" + UTF8),
            entry("mjs", "text/javascript" + UTF8),
            entry("txt", "text/plain" + UTF8),
            entry("json", "application/json"),
            entry("wasm", "application/wasm"),
            entry("svg", "image/svg+xml"),
            entry("png", "image/png"),
            entry("jpg", "image/jpeg"),
            entry("jpeg", "image/jpeg"),
            entry("gif", "image/gif"),
            entry("webp", "image/webp"),
            entry("ico", "image/x-icon"),
            entry("woff2", "font/woff2"),
            entry("mp3", "audio/mpeg"),
            entry("ogg", "audio/ogg"),
            entry("wav", "audio/wav"));

    /** A file in a folder, which is read again once it has been edited. */
    private record LooseFile(FileTime modified, long bytes, Page page) {}

    private final ClassLoader loader;
    private final String prefix;
    private final String folder;
    private final String policy;

    /** What came from a jar, which cannot change. */
    private final Map<String, Page> kept = new ConcurrentHashMap<>();

    /** By real path, since some file systems have many spellings of one name. */
    private final Map<Path, LooseFile> loose = new ConcurrentHashMap<>();

    /**
     * Serves {@code FOLDER/x} at {@code PREFIXx}.
     *
     * @param policy the pages' content security policy
     * @throws IllegalArgumentException if the folder is the whole class path, or leads out of it
     */
    public WebFiles(ClassLoader loader, String prefix, String folder, String policy) {
        this.loader = loader;
        this.prefix = prefix;
        this.folder = folder.replaceAll("^/|/$", "");
        this.policy = policy;
        if (!isPlain(this.folder)) {
            throw new IllegalArgumentException(
                    "'" + folder + "' is no folder inside the class path, so name one, such as /web.");
        }
    }

    /** One of Seamline's own folders. */
    public static WebFiles own(String prefix, String folder) {
        return new WebFiles(WebFiles.class.getClassLoader(), prefix, folder, Pages.STRICT);
    }

    @Override
    public Optional<Page> answer(Request request) {
        if (!request.path().startsWith(prefix)) {
            return Optional.empty();
        }
        String path = request.path().endsWith("/") ? request.path() + "index.html" : request.path();
        Optional<Page> page = decode(path.substring(prefix.length()))
                .filter(WebFiles::isPlain)
                .flatMap(this::find);
        if (page.isEmpty() && request.path().equals("/")) {
            return Pages.text(
                    404,
                    "The class path has no index.html in /" + folder + ", so put one in src/main/resources/" + folder
                            + ".");
        }
        return page.isEmpty() || request.method().equals("GET") ? page : Pages.text(405, "Use GET.");
    }

    private static Optional<String> decode(String path) {
        try {
            return Optional.of(new QueryStringDecoder(path).path());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static boolean isPlain(String path) {
        return Arrays.stream(path.split("/", -1)).allMatch(PLAIN_NAME);
    }

    private Optional<Page> find(String name) {
        Page known = kept.get(name);
        if (known != null) {
            return Optional.of(known);
        }
        URL url = loader.getResource(folder + '/' + name);
        if (url == null || isFolder(url, name)) {
            return Optional.empty();
        }
        try {
            if (isLoose(url)) {
                return Optional.of(current(url, name));
            }
            Page page = read(url, name);
            kept.put(name, page);
            return Optional.of(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Page current(URL url, String name) throws IOException {
        Path path = Path.of(URI.create(url.toString())).toRealPath();
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        LooseFile file = loose.get(path);
        if (file == null || !file.modified().equals(now.lastModifiedTime()) || file.bytes() != now.size()) {
            file = new LooseFile(now.lastModifiedTime(), now.size(), read(url, name));
            loose.put(path, file);
        }
        return file.page();
    }

    private Page read(URL url, String name) throws IOException {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        try (InputStream file = url.openStream()) {
            return Pages.of(
                    200, TYPES.getOrDefault(extension, "application/octet-stream"), policy, file.readAllBytes());
        }
    }

    private boolean isFolder(URL url, String name) {
        return isLoose(url)
                ? new File(URI.create(url.toString())).isDirectory()
                : loader.getResource(folder + '/' + name + '/') != null;
    }

    private static boolean isLoose(URL url) {
        return url.getProtocol().equals("file");
    }
}
