package dev.seamline.peer.pekko;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/**
 * Takes {@code actions}, {@code handoff} or {@code character}, and then the players, the seconds of warm-up and the
 * seconds to measure. For {@code character} there follow the quests, the items, and the runs with commas between.
 * {@code PEER_DB} holds PostgreSQL's JDBC URL. It prints the figures as one line of JSON.
 */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException, SQLException {
        if (args.length != (List.of(args).contains("character") ? 7 : 4)) {
            System.err.println("Give actions, handoff or character, the players, the warm-up's seconds and the seconds"
                    + " to measure. For character, add the quests, the items and the runs.");
            System.exit(2);
        }
        // Pekko's threads would keep the JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        int players = Integer.parseInt(args[1]);
        int warmUpS = Integer.parseInt(args[2]);
        int seconds = Integer.parseInt(args[3]);
        try (Tables tables = new Tables(db())) {
            Record figures = switch (args[0]) {
                case "actions" -> new ActionsRun(players, seconds).measure(tables, warmUpS);
                case "character" ->
                    new ActionsRun(players, seconds)
                            .measure(
                                    tables,
                                    warmUpS,
                                    new Adventurer.Outfit(Integer.parseInt(args[4]), Integer.parseInt(args[5])),
                                    List.of(args[6].split(",")));
                case "handoff" -> HandoffRun.measure(players, warmUpS, seconds);
                default ->
                    throw new IllegalArgumentException("Name actions, handoff or character, not " + args[0] + ".");
            };
            System.out.println(JsonMapper.shared().writeValueAsString(figures));
        }
        // Leaving the cluster in good order takes seconds.
        Runtime.getRuntime().halt(0);
    }

    static String db() {
        return requireNonNull(System.getenv("PEER_DB"), "Set PEER_DB to PostgreSQL's JDBC URL.");
    }
}
