package dev.seamline.cli;

import dev.seamline.commands.GameCommands;
import dev.seamline.examples.Meadow;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.plant.Plant;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Lists what is documented, and so has to stay: the types that get Javadoc, and the commands, flags, routes and metrics.
 * {@code scripts/pin-release} runs it on a release's jars.
 */
final class ApiListing {
    /** Games call these but never implement them, so they may gain abstract methods. */
    private static final Set<String> OWN_INTERFACES = Set.of(
            "api.Attack",
            "api.Cell",
            "api.Entity",
            "api.Ghost",
            "api.Match",
            "api.Player",
            "api.Wallet",
            "client.bot.Controls");

    /** The first release's Javadoc shows these in signatures, but has no page for them. */
    private static final List<String> ALSO_SHOWN = List.of("dev/seamline/protocol/Payload.java");

    private ApiListing() {}

    /** Takes the root of the checkout whose classes are on the class path. */
    public static void main(String[] args) throws Exception {
        of(Path.of(args[0])).forEach(System.out::println);
    }

    static SortedSet<String> of(Path root) throws IOException, ReflectiveOperationException {
        SortedSet<String> lines = new TreeSet<>();
        List<String> documented = new ArrayList<>(ALSO_SHOWN);
        documented.addAll(documented(root));
        for (String glob : documented) {
            classes(root, glob, "\npublic ").forEach(type -> lines.addAll(Signatures.of(type, OWN_INTERFACES)));
        }
        classes(root, "dev/seamline/server/*.java", "@Option(").stream()
                .flatMap(type ->
                        Stream.concat(Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods())))
                .flatMap(member -> Stream.ofNullable(member.getAnnotation(CommandLine.Option.class)))
                .flatMap(option -> Stream.of(option.names()))
                .forEach(flag -> lines.add("server flag " + flag));
        addCommands("command seamline", Main.commandLine(), lines);
        Method gameCommands = GameCommands.class.getDeclaredMethod("commandLine");
        gameCommands.setAccessible(true);
        addCommands("command GAME", (CommandLine) gameCommands.invoke(GameCommands.of(Meadow.GAME)), lines);
        Plant.labels().forEach(label -> lines.add("plant " + label));
        // Other tests hold these two files against a running server.
        find("(?m)^\\| `(seamline_\\w+)`", root.resolve("docs/monitoring.md"))
                .forEach(metric -> lines.add("metric " + metric));
        Json.LENIENT
                .readTree(root.resolve("seamline-server/src/main/resources/dev/seamline/server/edge/http/openapi.json"))
                .required("paths")
                .forEachEntry((path, item) -> item.propertyNames().stream()
                        .filter(method -> item.get(method).has("responses"))
                        .forEach(method -> lines.add("route " + method.toUpperCase(Locale.ROOT) + ' ' + path)));
        return lines;
    }

    /** The source files that get Javadoc, as globs. */
    static List<String> documented(Path root) throws IOException {
        return find("<include>(dev/seamline/.+\\.java)</include>", root.resolve("pom.xml"));
    }

    private static void addCommands(String name, CommandLine command, Set<String> lines) {
        lines.add(name);
        command.getCommandSpec().optionsMap().keySet().stream()
                .filter(flag -> !flag.matches("-h|--help"))
                .forEach(flag -> lines.add(name + ' ' + flag));
        command.getSubcommands().forEach((word, subcommand) -> addCommands(name + ' ' + word, subcommand, lines));
    }

    private static List<String> find(String regex, Path file) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(file))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    /** Those whose source holds the text. The packages under {@code dev.seamline.X} are in the module {@code seamline-X}. */
    private static List<Class<?>> classes(Path root, String glob, String text)
            throws IOException, ClassNotFoundException {
        String folder = glob.substring(0, glob.lastIndexOf('/') + 1);
        Path sources = root.resolve("seamline-" + glob.split("/")[2]).resolve("src/main/java");
        List<Class<?>> classes = new ArrayList<>();
        try (var files = Files.newDirectoryStream(sources.resolve(folder), glob.substring(folder.length()))) {
            for (Path file : files) {
                String name = file.getFileName().toString().replace(".java", "");
                if (Files.readString(file).contains(text)) {
                    classes.add(
                            Class.forName(folder.replace('/', '.') + name, false, ApiListing.class.getClassLoader()));
                }
            }
        }
        return classes;
    }
}
