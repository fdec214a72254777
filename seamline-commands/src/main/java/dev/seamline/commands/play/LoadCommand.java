package dev.seamline.commands.play;

import dev.seamline.client.SeamlineClient;
import dev.seamline.client.bot.Bot;
import dev.seamline.client.netty.EventLoops;
import dev.seamline.commands.terminal.Interruption;
import dev.seamline.commands.terminal.Progress;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.commands.terminal.WrongUsageException;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import io.netty.channel.EventLoopGroup;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Has bots play on a running server over real sockets, and reports rates, latency and answers.")
public final class LoadCommand extends ReportingCommand {
    private static final int MAX_BOTS = 50_000;
    private static final int MAX_FIRST_BOT = 1_000_000_000;
    private static final int MAX_SECONDS = 86_400;
    private static final int LOGINS_AT_ONCE = 50;

    /** What was counted since a start. The swarm's own counts began earlier, with the logins. */
    private record Reading(long nanos, long actions, long inputs, long bytes, long retries, long reconnects) {
        static final Reading ZERO = new Reading(0, 0, 0, 0, 0, 0);

        static Reading since(Reading start, Swarm swarm, Meter meter) {
            return new Reading(
                    System.nanoTime() - start.nanos,
                    meter.answers.total() - start.actions,
                    meter.inputs.sum() - start.inputs,
                    swarm.sum(SeamlineClient::bytesReceived) - start.bytes,
                    swarm.retries() - start.retries,
                    swarm.sum(client -> client.counters().reconnects()) - start.reconnects);
        }

        double perSecond(double count) {
            return Math.round(count * 1e11 / nanos) / 100.0;
        }
    }

    private final Supplier<? extends Bot> newBot;
    private final IntFunction<String> tokenOfBot;

    @Option(names = "--bots", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int bots = 50;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "For how long, once all have logged in (default: ${DEFAULT-VALUE}).")
    int seconds = 10;

    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            description = "How long the last answers may take (default: ${DEFAULT-VALUE}).")
    int patienceS = Swarm.PATIENCE_S;

    @Mixin
    ClientsOption clients = new ClientsOption();

    public LoadCommand(Supplier<? extends Bot> newBot, IntFunction<String> tokenOfBot) {
        this.newBot = newBot;
        this.tokenOfBot = tokenOfBot;
    }

    @Override
    public Integer call() {
        output.requireWithin("--bots", bots, 1, MAX_BOTS);
        output.requireWithin("--seconds", seconds, 1, MAX_SECONDS);
        output.requireWithin("--patience", patienceS, 1, MAX_SECONDS);
        output.requireWithin("--first-bot", clients.firstBot, 1, MAX_FIRST_BOT);
        EventLoopGroup loops = EventLoops.newGroup(Runtime.getRuntime().availableProcessors());
        try (Swarm swarm = new Swarm(newBot)) {
            List<URI> servers = clients.servers();
            List<String> tokens = clients.tokens(bots, tokenOfBot);
            return Interruption.run(interruption -> {
                logIn(swarm, servers, tokens, loops, interruption);
                return play(swarm, interruption);
            });
        } finally {
            loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    /** One goes first, so that a wrong address or token costs one connection. */
    private void logIn(
            Swarm swarm, List<URI> servers, List<String> tokens, EventLoopGroup loops, Interruption interruption) {
        Logins logins = new Logins(swarm, servers, interruption);
        try (Progress progress = output.progress("Logging in", bots)) {
            progress.counting(swarm::playing).saying(() -> swarm.playing() + " of " + bots + " bots");
            for (int i = 0; i < bots; i++) {
                try {
                    swarm.add(
                            clients.builder(servers, i, tokens.get(i)).group(loops),
                            logins,
                            (long) clients.firstBot + i);
                } catch (IllegalArgumentException e) {
                    throw new WrongUsageException(e.getMessage() + ".");
                }
                logins.await(Math.max(1, i + 1 - LOGINS_AT_ONCE));
            }
            logins.await(bots);
        }
        output.line("%,d bots play for %,d s.", bots, seconds);
    }

    private int play(Swarm swarm, Interruption interruption) {
        Meter meter = swarm.measure();
        Reading start = Reading.since(Reading.ZERO, swarm, meter);
        try (Progress progress = output.progress("Playing", seconds)) {
            progress.countingSeconds()
                    .saying(() -> String.format(
                            Locale.ROOT, "%,d actions, p99 %.1f ms", meter.answers.total(), meter.latencyMs(99)));
            interruption.await(TimeUnit.SECONDS.toMillis(seconds));
        }
        Reading played = Reading.since(start, swarm, meter);
        List<String> unresolved = output.during("Waiting for the last answers", () -> swarm.finish(patienceS));
        List<String> violations = new ArrayList<>(swarm.mishaps());
        meter.answers.byAction().forEach((action, outcomes) -> {
            if (outcomes.containsKey(Outcome.FAILED)) {
                violations.add("The handler of " + action + " threw. The server's log has the cause.");
            }
        });
        violations.addAll(unresolved);
        return report(played, meter, unresolved.size(), violations);
    }

    private int report(Reading played, Meter meter, int unresolved, List<String> violations) {
        double perSecond = played.perSecond((double) played.actions());
        double inputsPerSecond = played.perSecond((double) played.inputs());
        double bytesPerSecond = played.perSecond((double) played.bytes() / bots);
        output.line(
                "%,d actions, %,.1f a second. An answer took %.1f ms (median), %.1f ms (p99), %.1f ms (longest).",
                meter.answers.total(), perSecond, meter.latencyMs(50), meter.latencyMs(99), meter.latencyMs(100));
        meter.answers.show(output);
        output.line("%,.0f inputs a second. Each bot got %,.0f bytes a second.", inputsPerSecond, bytesPerSecond);
        output.line(
                "%,d retries, %,d reconnects, %,d actions held back, %,d unresolved.",
                played.retries(), played.reconnects(), meter.heldBack.sum(), unresolved);
        int status = output.verdict(violations, violations.size());
        output.figures(Json.LENIENT
                .createObjectNode()
                .put("bots", bots)
                .put("seconds", Math.round(played.nanos() / 1e7) / 100.0)
                .put("actions", meter.answers.total())
                .put("perSecond", perSecond)
                .put("p50Ms", meter.latencyMs(50))
                .put("p99Ms", meter.latencyMs(99))
                .put("maxMs", meter.latencyMs(100))
                .put("inputsPerSecond", inputsPerSecond)
                .put("bytesPerClientSecond", bytesPerSecond)
                .put("retries", played.retries())
                .put("reconnects", played.reconnects())
                .put("heldBack", meter.heldBack.sum())
                .put("unresolved", unresolved)
                .put("violations", violations.size())
                .putPOJO("outcomes", meter.answers.byOutcome())
                .putPOJO("answers", meter.answers.byAction()));
        return status;
    }
}
