package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.commands.terminal.Output;
import dev.seamline.core.state.FailedTimer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** An operator's hand on the timers that are kept because their handlers failed. */
@Command(name = "timer", description = "Lists, retries or discards timers that have failed.")
public final class TimerCommand {
    private static final int MOST_LISTED = 1_000;
    private static final String ENTITY = "Kind/name.";
    private static final String NUMBER = "The timer's number, as list shows it.";

    @Command(name = "list", description = "Lists the failed timers of one entity, or the first 1,000 of all.")
    void list(
            @Parameters(paramLabel = "ENTITY", arity = "0..1", description = ENTITY) @Nullable String text,
            @Mixin StoreOption store,
            @Mixin Output output) {
        EntityId entity = text == null ? null : Words.id(text);
        List<FailedTimer> timers = store.read(
                output,
                open -> entity == null
                        ? open.inspector().failedTimers(MOST_LISTED)
                        : open.inspector().failedTimers(entity));
        if (timers.isEmpty()) {
            output.line("No failed timer is kept.");
        }
        for (FailedTimer timer : timers) {
            output.line(timer.described());
            output.line("  It first failed at " + Words.time(timer.sinceMs()) + ", and is tried again at "
                    + Words.time(timer.retryAtMs()) + ".");
        }
        output.figures(Map.of("timers", timers));
    }

    @Command(name = "retry", description = "Tries a failed timer again now.")
    void retry(
            @Parameters(paramLabel = "ENTITY", description = ENTITY) String entity,
            @Parameters(paramLabel = "NUMBER", description = NUMBER) long number,
            @Mixin ServerOption server,
            @Mixin Output output)
            throws InterruptedException {
        JsonNode timer = server.call(output, "POST", pathOf(entity, number) + "/retry", Map.of());
        output.line("Timer " + number + " of " + entity + " has run.");
        output.figures(timer);
    }

    @Command(name = "discard", description = "Ends a failed timer without its effect, for good.")
    void discard(
            @Parameters(paramLabel = "ENTITY", description = ENTITY) String entity,
            @Parameters(paramLabel = "NUMBER", description = NUMBER) long number,
            @Mixin ServerOption server,
            @Mixin Output output)
            throws InterruptedException {
        JsonNode timer = server.call(output, "DELETE", pathOf(entity, number), Map.of());
        output.line("Timer " + number + " of " + entity + " is no longer kept.");
        output.figures(timer);
    }

    private static String pathOf(String text, long number) {
        EntityId entity = Words.id(text);
        return "/v1/failed-timers/" + ServerOption.encode(entity.kind()) + '/' + ServerOption.encode(entity.name())
                + '/' + number;
    }
}
