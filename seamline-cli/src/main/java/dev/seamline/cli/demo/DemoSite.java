package dev.seamline.cli.demo;

import static dev.seamline.server.edge.web.Pages.text;

import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.examples.arena.Arena;
import dev.seamline.examples.arena.Brawls;
import dev.seamline.examples.arena.Combat;
import dev.seamline.examples.arena.Field;
import dev.seamline.examples.arena.Fighter;
import dev.seamline.protocol.Json;
import dev.seamline.server.Counts;
import dev.seamline.server.Server;
import dev.seamline.server.Site;
import dev.seamline.server.edge.console.StorePoller;
import dev.seamline.server.edge.web.PageSource;
import dev.seamline.server.edge.web.Pages;
import dev.seamline.server.edge.web.WebFiles;
import dev.seamline.server.node.NodeStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The demo's page, with the figures that it shows and its one control on the server: killing a node. */
final class DemoSite implements Site {
    /** Longer than a lease, so that the peers are seen to take over. */
    private static final Duration DOWNTIME = Duration.ofSeconds(8);

    private static final Pattern KILL = Pattern.compile("/nodes/(\\d{1,18})/kill");

    /** What the page must know of the game's rules, to predict, draw and label. */
    private static final Map<String, Object> RULES = Map.ofEntries(
            Map.entry("width", Field.WIDTH),
            Map.entry("height", Field.HEIGHT),
            Map.entry("tileSize", Field.TILE_SIZE),
            Map.entry("map", Field.MAP),
            Map.entry("cellSize", Field.CELL_SIZE),
            Map.entry("plazaRadius", Field.PLAZA_RADIUS),
            Map.entry("speed", Arena.SPEED),
            Map.entry("reach", Arena.REACH),
            Map.entry("maxHp", Fighter.MAX_HP),
            Map.entry("range", Combat.RANGE),
            Map.entry("cooldownMs", Combat.COOLDOWN_MS),
            Map.entry("bounty", Combat.BOUNTY),
            Map.entry("bonus", Arena.BONUS),
            Map.entry("potionPrice", Arena.POTION_PRICE),
            Map.entry("dailyPotions", Arena.DAILY_POTIONS),
            Map.entry("brawlMode", Brawls.MODE),
            Map.entry("entryFee", Brawls.ENTRY_FEE),
            Map.entry("hitsToWin", Brawls.HITS_TO_WIN));

    record ClusterState(List<NodeStatus> running, StoreView store, Counts counts) {}

    /**
     * What the store says.
     *
     * @param members the nodes that it takes for alive
     * @param cells the live owner of each cell that has one, by {@code column,row}
     * @param audit null before the first
     */
    record StoreView(
            List<Long> members,
            Map<String, Long> cells,
            @Nullable AuditReport audit) {}

    private record Subject(Server server, StorePoller poller) {}

    private final PageSource files = WebFiles.own("/", "/demo");
    private volatile @Nullable Subject subject;

    /** A server takes its site before it starts, so the site meets the server afterwards. */
    void show(Server server, StorePoller poller) {
        subject = new Subject(server, poller);
    }

    @Override
    public Optional<Page> answer(Request request) {
        return pageFor(request).map(page -> new Page(page.status(), page.headers(), page.body()));
    }

    private Optional<PageSource.Page> pageFor(Request request) {
        Subject shown = subject;
        if (!request.local()) {
            return text(403, "The demo is for this machine alone, so open it at 127.0.0.1.");
        } else if (shown == null) {
            return text(503, "The demo is starting. Try again.");
        }
        Matcher kill = KILL.matcher(request.path());
        if (kill.matches()) {
            return kill(request, shown.server(), Long.parseLong(kill.group(1)));
        } else if (!request.method().equals("GET")) {
            return text(405, "Use GET.");
        }
        return switch (request.path()) {
            case "/rules" -> json(RULES);
            case "/cluster" ->
                json(new ClusterState(
                        shown.server().nodes(),
                        storeView(shown.poller()),
                        shown.server().counts()));
            default ->
                files.answer(new PageSource.Request(
                        request.method(), request.path(), request.local(), request.fromOwnPage()));
        };
    }

    /** A site cannot wait, so this gives the last view, and brings on the next. */
    private static StoreView storeView(StorePoller poller) {
        ClusterScan scan = poller.survey().latestWithoutWaiting();
        StorePoller.Audited audited = poller.audit().latestWithoutWaiting();
        if (scan == null) {
            return new StoreView(List.of(), Map.of(), null);
        }
        Map<String, Long> cells = new TreeMap<>();
        scan.cells().forEach((cell, owner) -> cells.put(cell.name(), owner.value()));
        return new StoreView(
                scan.members().stream().map(member -> member.node().value()).toList(),
                cells,
                audited == null ? null : audited.report());
    }

    private static Optional<PageSource.Page> kill(Request request, Server server, long node) {
        if (!request.method().equals("POST")) {
            return text(405, "Use POST.");
        } else if (!request.fromOwnPage()) {
            return text(403, "Only the demo's own page may kill a node.");
        }
        return server.crashNode(node, DOWNTIME) ? text(200, "Killed.") : text(404, "No such node is running.");
    }

    private static Optional<PageSource.Page> json(Object value) {
        return Optional.of(Pages.of(200, "application/json", Pages.STRICT, Json.LENIENT.writeValueAsBytes(value)));
    }
}
