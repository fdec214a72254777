package dev.seamline.peer.pekko;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.apache.pekko.actor.typed.ActorSystem;

/** Runs the players first as actors in the member's process, and then each on a WebSocket of its own. */
final class ActionsRun {
    record Rate(long perSecond, double p50Ms, double p99Ms) {}

    /** {@code violations} counts the players whose events in the journal are more or fewer than their answers. */
    record Figures(Rate inProcess, Rate overSockets, long acknowledged, long violations) {}

    record CharacterFigures(Map<String, Rate> overSockets, long violations) {}

    private final int players;
    private final int seconds;
    private final List<Digger> finished = new ArrayList<>();

    ActionsRun(int players, int seconds) {
        this.players = players;
        this.seconds = seconds;
    }

    Figures measure(Tables tables, int warmUpS) throws InterruptedException, SQLException {
        ActorSystem<Void> system = Member.first("actions");
        Mine mine = new Mine(system, Miner.shard(system));
        Rate inProcess = watch("p", warmUpS, digger -> digger.dig(mine.open(digger.id, digger::onAnswer)));
        // All but the sockets is warm by now.
        Rate overSockets = watch("s", warmUpS / 2, new Sockets(mine)::connect);
        return new Figures(
                inProcess,
                overSockets,
                finished.stream().mapToLong(Digger::answered).sum(),
                violations(tables));
    }

    /** The character workload, over sockets only. Each run has players of its own. */
    CharacterFigures measure(Tables tables, int warmUpS, Adventurer.Outfit outfit, List<String> runs)
            throws InterruptedException, SQLException {
        ActorSystem<Void> system = Member.first("actions");
        Map<String, Rate> rates = new LinkedHashMap<>();
        for (String name : runs) {
            Adventurer.Run run = Adventurer.Run.valueOf(name.toUpperCase(Locale.ROOT));
            Sockets sockets = new Sockets(new Mine(system, Adventurer.shard(system, run, outfit)));
            rates.put(name, watch(name.substring(0, 1), warmUpS, sockets::connect));
        }
        return new CharacterFigures(rates, violations(tables));
    }

    private long violations(Tables tables) throws SQLException {
        Map<String, Long> events = tables.events();
        return finished.stream()
                .filter(digger -> digger.answered() != events.getOrDefault(digger.id, 0L))
                .count();
    }

    private Rate watch(String prefix, int warmUpS, Consumer<Digger> start) throws InterruptedException {
        Recorder latencyUs = new Recorder(3);
        List<Digger> diggers = IntStream.range(0, players)
                .mapToObj(i -> new Digger(prefix + i, latencyUs))
                .toList();
        diggers.forEach(start);
        Member.await("answer", () -> latencyUs.getIntervalHistogram().getTotalCount() > 0);
        TimeUnit.SECONDS.sleep(warmUpS);
        latencyUs.reset();
        long startNs = System.nanoTime();
        TimeUnit.SECONDS.sleep(seconds);
        Histogram measured = latencyUs.getIntervalHistogram();
        double elapsedS = (double) (System.nanoTime() - startNs) / 1e9;
        diggers.forEach(Digger::stop);
        Member.await("give its last answers", () -> diggers.stream().allMatch(Digger::isDone));
        finished.addAll(diggers);
        return new Rate(
                Math.round((double) measured.getTotalCount() / elapsedS),
                (double) measured.getValueAtPercentile(50) / 1000,
                (double) measured.getValueAtPercentile(99) / 1000);
    }
}
