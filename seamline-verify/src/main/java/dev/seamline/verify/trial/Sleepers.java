package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.EntityRules;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.client.ClientListener;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Body;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Bodies that rest or sleep, and now and then shift or vanish. After the storm, each player must see them as they are stored. */
final class Sleepers {
    private static final String SOWER = "sower";
    private static final int PAIRS = 4;
    private static final int SHIFTS = 3;
    private static final int LONGEST_PAUSE_MS = 9_000;
    private static final int LATEST_QUIT_MS = 6_000;

    /** A body this near the edge of a view may be on either side of it, by the rounding of its sample. */
    private static final double ROUNDING = 0.05;

    /** It has no tick handler. */
    record Stone() {}

    /** It sleeps without players, and shows the second of its last tick. */
    record Dozer(long second) {}

    record Shift(int left) {}

    private Sleepers() {}

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes, double side) {
        heroes.onConnect(hero -> {
            for (int i = 0; i < PAIRS && hero.id().name().equals(SOWER); i++) {
                hero.spawn(new Stone(), anywhere(hero, side));
                hero.spawn(new Dozer(0), anywhere(hero, side));
            }
        });
        shifting(rules.entity(Stone.class), side);
        shifting(rules.entity(Dozer.class), side)
                .view(dozer -> dozer)
                .sleepsWithoutPlayers()
                .onTick(dozer -> {
                    if (dozer.state().second() != dozer.now().getEpochSecond()) {
                        dozer.set(new Dozer(dozer.now().getEpochSecond()));
                    }
                });
    }

    private static <S extends Record> EntityRules<S, Entity<S>> shifting(EntityRules<S, Entity<S>> kind, double side) {
        return kind.onSpawn(body -> pause(body, SHIFTS)).onTimer(Shift.class, (body, shift) -> {
            switch (body.random().nextInt(8)) {
                case 0 -> body.despawn();
                case 1, 2 -> body.moveTo(anywhere(body, side));
                default -> body.move(body.random().nextDouble(-1, 1), 1, TrialGame.SPEED);
            }
            pause(body, shift.left() - 1);
        });
    }

    private static void pause(Entity<?> body, int shifts) {
        if (shifts > 0) {
            body.after(Duration.ofMillis(body.random().nextInt(LONGEST_PAUSE_MS)), new Shift(shifts));
        }
    }

    private static Position anywhere(Entity<?> entity, double side) {
        return Position.of(entity.random().nextDouble(side), entity.random().nextDouble(side));
    }

    /** Starts the client whose login sows them. It quits early in the storm. */
    static void start(Simulation simulation) {
        TestClient client = simulation.client(SOWER, new ClientListener() {}).start();
        simulation.cluster().scheduler().after(simulation.random().nextInt(LATEST_QUIT_MS), client::crash);
    }

    /** What is still wrong with the clients' views. In a calm, none of it may last. */
    static List<Violation> unresolved(Simulation simulation, List<BotDriver> drivers) {
        Map<EntityId, Position> stored = new TreeMap<>();
        Stream.of(Stone.class, Dozer.class)
                .flatMap(kind -> simulation.stored().entities(kind.getSimpleName()).stream())
                .forEach(body -> stored.put(body, simulation.stored().position(body)));
        int mostBodies = simulation.cluster().limits().get(Limit.SNAPSHOT_BODIES);
        List<Violation> wrong = new ArrayList<>();
        drivers.stream()
                .map(BotDriver::client)
                .filter(TestClient::isRunning)
                .forEach(client -> client.process().machine().snapshot().ifPresent(view -> {
                    BiConsumer<EntityId, String> report =
                            (body, what) -> wrong.add(new Violation(Promise.P8, body, client.id() + " " + what));
                    checkSeen(view, stored, report);
                    if (view.bodies().size() < mostBodies && !view.view().partial()) {
                        checkMissing(view, stored, report);
                    }
                }));
        return wrong;
    }

    private static void checkSeen(
            WorldSnapshot view, Map<EntityId, Position> stored, BiConsumer<EntityId, String> report) {
        for (Body body : view.others()) {
            EntityId id = new EntityId(body.id());
            boolean dozer = id.kind().equals(Dozer.class.getSimpleName());
            if (dozer || id.kind().equals(Stone.class.getSimpleName())) {
                Position at = stored.get(id);
                if (at == null || at.distanceTo(positionOf(body, view)) > ROUNDING) {
                    report.accept(id, "sees it as " + body + ", but it is stored at " + at);
                } else if (dozer
                        && view.view(body, Dozer.class).orElseThrow().second()
                                < body.tick() * TrialGame.TICK.toMillis() / 1_000 - 1) {
                    report.accept(id, "sees it asleep, as " + body);
                }
            }
        }
    }

    private static void checkMissing(
            WorldSnapshot view, Map<EntityId, Position> stored, BiConsumer<EntityId, String> report) {
        view.self()
                .ifPresent(self -> stored.forEach((id, at) -> {
                    if (at.distanceTo(positionOf(self, view)) < TrialGame.VIEW_RADIUS - ROUNDING
                            && view.others().stream()
                                    .noneMatch(body -> body.id().equals(id.text()))) {
                        report.accept(id, "does not see it, at " + at);
                    }
                }));
    }

    private static Position positionOf(Body body, WorldSnapshot view) {
        return new Position(body.x(), body.y(), body.z(), view.space());
    }
}
