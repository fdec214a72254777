package dev.seamline.bench.character;

import dev.seamline.bench.actions.Acknowledged;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Fleet;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.PostgresMeter;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Lets rosters take turns on one server, so that each finds the JVMs as warm and the store as full as the others do. */
final class Turns {
    /** The period of checkpoints, so that a turn at rest has one for each player. */
    private static final int TURN_S = 5;

    /** The most that a turn runs before it is measured, so that its logins are not counted. */
    private static final int LEAD_IN_S = 1;

    /** What has been measured of one roster. */
    private static final class Tally {
        final Roster roster;
        final Histogram waitUs = new Histogram(3);
        Usage usage = Usage.NONE;

        Tally(Roster roster) {
            this.roster = roster;
        }
    }

    final Acknowledged coins = new Acknowledged();
    final List<String> violations = new ArrayList<>();

    private final LoadFlags flags;
    private final PostgresMeter database;

    Turns(LoadFlags flags, PostgresMeter database) {
        this.flags = flags;
        this.database = database;
    }

    /** The costs, in the order of the rosters. They share the warm-up, and each is measured for the whole length. */
    List<Cost> measure(Fleet server, Run run, List<Roster> rosters) throws InterruptedException, SQLException {
        if (flags.warmUpS > 0) {
            for (Roster roster : rosters) {
                take(server, run, new Tally(roster), 0, flags.warmUpS * 1_000L / rosters.size());
            }
        }
        List<Tally> tallies = rosters.stream().map(Tally::new).toList();
        List<Tally> order = new ArrayList<>(tallies);
        for (int leftS = flags.seconds; leftS > 0; leftS -= TURN_S) {
            for (Tally tally : order) {
                take(server, run, tally, Math.min(LEAD_IN_S, flags.warmUpS), Math.min(leftS, TURN_S) * 1_000L);
            }
            Collections.reverse(order);
        }
        return tallies.stream()
                .map(tally -> Cost.of(run, tally.roster.sheets().size(), tally.waitUs, tally.usage))
                .toList();
    }

    private void take(Fleet server, Run run, Tally tally, int leadInS, long lengthMs)
            throws InterruptedException, SQLException {
        URI uri = server.urisFrom(0).get(0);
        Roster roster = tally.roster;
        Recorder waitUs = new Recorder(3);
        List<Adventurer> players = new ArrayList<>();
        try {
            Bots.logIn(roster.sheets().size(), i -> {
                players.add(new Adventurer(uri, roster.name(i), roster.sheets().get(i), run, waitUs));
                return players.get(i).entered();
            });
            players.forEach(Adventurer::start);
            TimeUnit.SECONDS.sleep(leadInS);
            Usage before = read(server, players);
            waitUs.reset();
            TimeUnit.MILLISECONDS.sleep(lengthMs);
            tally.usage = tally.usage.plus(before, read(server, players));
            tally.waitUs.add(waitUs.getIntervalHistogram());
            players.forEach(Adventurer::stop);
            Bots.await("get their last answers", () -> players.stream().noneMatch(Adventurer::isActing));
            check(run, players);
        } finally {
            players.forEach(player -> player.client.close());
        }
        if (run == Run.REST) {
            // Their last ticks, and the write at their logout, must not fall into the next turn.
            TimeUnit.MILLISECONDS.sleep(Realm.RESTING_LOGOUT_MS);
        }
    }

    private Usage read(Fleet server, List<Adventurer> players) throws SQLException {
        // The slowest to read comes first, so that the others lie close to the count of answers.
        long databaseCpuUs = database.cpuMicros();
        long walBytes = database.walBytes();
        return new Usage(
                System.nanoTime(),
                server.cpu().toNanos() / 1_000,
                databaseCpuUs,
                walBytes,
                players.stream()
                        .mapToLong(player -> player.client.bytesReceived())
                        .sum());
    }

    private void check(Run run, List<Adventurer> players) throws InterruptedException {
        players.forEach(player -> player.addCoinsTo(coins));
        long refused = players.stream().mapToLong(Adventurer::refused).sum();
        if (refused > 0) {
            violations.add("Actions that were not applied in the run " + run.label() + ": " + refused + ".");
        }
        List<Adventurer> differing = new ArrayList<>(players);
        if (!Bots.settles(() -> {
            differing.removeIf(Adventurer::agrees);
            return differing.isEmpty();
        })) {
            violations.add("Clients whose state, items or coins differ from their answers in the run " + run.label()
                    + ": " + differing.size() + ".");
        }
    }
}
