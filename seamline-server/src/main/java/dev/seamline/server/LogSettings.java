package dev.seamline.server;

import dev.seamline.api.EntityId;
import dev.seamline.server.base.config.SettingText;
import dev.seamline.server.log.Logging;
import dev.seamline.server.node.NodeProbe;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The settings of the log. One that is not given leaves the process's logging as it is. */
final class LogSettings {
    /** Unlike other values, an entity's ID may hold control characters. */
    static final class AnyText implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return SettingText.unquoted(text);
        }
    }

    @Option(names = "--log-level", paramLabel = "LEVEL", description = "error, warn, info or debug.")
    @Nullable
    String level;

    @Option(names = "--log-format", paramLabel = "FORMAT", description = "text, or json for one object a line.")
    @Nullable
    String format;

    @Option(
            names = "--log-entity",
            paramLabel = "ID",
            converter = AnyText.class,
            description = "Log this entity's actions and handoffs. It may be repeated.")
    List<String> entities = List.of();

    @Option(
            names = "--slow-handler-ms",
            paramLabel = "N",
            description = "A handler that takes longer is named in the log.")
    int slowHandlerMs = 50;

    /** Checks the settings, and then changes the logging. */
    void apply() {
        Settings.positive("--slow-handler-ms", slowHandlerMs);
        requireOneOf("--log-level", level, "error", "warn", "info", "debug");
        requireOneOf("--log-format", format, "text", "json");
        boolean following = !followed().isEmpty();
        try {
            if (format != null) {
                Logging.setJson(format.equalsIgnoreCase("json"));
            }
            if (level != null) {
                Logging.setLevel(level);
            }
            if (following) {
                Logging.showDebugOf(NodeProbe.class);
            }
        } catch (IllegalStateException e) {
            throw StartException.usage(e.getMessage() + ", so leave out the --log flags.");
        }
    }

    Set<EntityId> followed() {
        try {
            return entities.stream().map(EntityId::new).collect(Collectors.toUnmodifiableSet());
        } catch (IllegalArgumentException e) {
            throw StartException.usage("--log-entity is not an ID, so write it as KIND/NAME, such as player/ada.");
        }
    }

    private static void requireOneOf(String flag, @Nullable String value, String... choices) {
        if (value != null && Stream.of(choices).noneMatch(value::equalsIgnoreCase)) {
            throw StartException.usage(
                    flag + " is '" + value + "', so make it one of " + String.join(", ", choices) + ".");
        }
    }
}
