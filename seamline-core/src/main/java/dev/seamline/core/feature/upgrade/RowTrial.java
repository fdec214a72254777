package dev.seamline.core.feature.upgrade;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.model.Stored;
import dev.seamline.core.record.Mismatch;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.ShapeMatch;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.Timer;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.protocol.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tries a build on each stored entity and message. Like findings are counted together. */
final class RowTrial implements RowVisitor {
    private static final int MAX_FINDINGS = 100;

    private record Seen(String first, long count) {}

    private final Rulebook rules;
    private final BuildRecords build;
    private final boolean shapeless;
    private final BodyMoves moves;
    private final LongConsumer progress;
    private final Map<String, Seen> problems = new LinkedHashMap<>();
    private final Map<String, Seen> warnings = new LinkedHashMap<>();
    private String place = "";
    private long rows;

    /** In a store that has shapes, a field that this build lacks is a newer build's, and no problem. */
    RowTrial(Rulebook rules, boolean shapeless, BodyMoves moves, LongConsumer progress) {
        this.moves = moves;
        this.rules = rules;
        this.shapeless = shapeless;
        this.progress = progress;
        build = new BuildRecords(rules);
    }

    @Override
    public void entity(EntityRow row) {
        visit(row.id().text(), () -> {
            EntityRow.Content content = row.content();
            // Seamline's own accounts, and cells that had no rules, have an empty state.
            if (content.state() != null && !(content.state().equals("{}") && isBuiltIn(row.id()))) {
                attempt(
                        new Stored(row.id().kind(), content.stateVersion(), content.state()),
                        build.named(row.id().kind()));
            }
            RuntimeData runtime = RuntimeData.read(content.runtime());
            runtime.timers.all().stream()
                    .filter(timer -> !timer.body().equals(Timer.SPAWN)
                            && !timer.body().equals(Timer.EPHEMERALS_LOST)
                            && !timer.keepsReply())
                    .forEach(timer -> attempt(timer.body()));
            runtime.components.forEach((name, data) -> attempt(new Stored(name, data.version(), data.data())));
            runtime.items.values().forEach(stored -> item(stored.data()));
            if (runtime.sessions != null) {
                runtime.sessions.events().events().forEach(this::event);
            }
            moves.place(row.id(), runtime);
        });
    }

    private static boolean isBuiltIn(EntityId id) {
        return id.kind().equals(EntityId.CELL) || id.equals(EntityId.LOST_AND_FOUND);
    }

    @Override
    public void message(Message message) {
        visit("a message to " + message.to(), () -> {
            Stored body = Envelope.recordIn(message);
            // A result needs no record in this build: without one, it has no handler and only goes to a client.
            if (body != null
                    && !(Envelope.in(message) instanceof Envelope.Reply && rules.codecNamed(body.type()) == null)) {
                attempt(body);
            }
            message.goods().items().values().forEach(this::item);
        });
    }

    @Override
    public boolean wantsHistory() {
        return false;
    }

    @Override
    public void unreadable(String table, String row, String reason) {
        place = row;
        note(warnings, "A row of " + table + " is damaged. " + reason);
    }

    private void visit(String row, Runnable attempts) {
        place = row;
        try {
            attempts.run();
        } catch (Throwable e) {
            note(warnings, "This build cannot read all of a row: " + RecordCodec.reason(e));
        }
        progress.accept(++rows);
    }

    private void item(Goods.ItemData data) {
        attempt(new Stored(data.type(), data.version(), data.json()));
    }

    private void event(Stored event) {
        RecordSpec spec = build.named(event.type());
        if (shapeless && spec != null && build.mayBeAnEvent(spec)) {
            JsonNode tree = Json.LENIENT.readTree(event.json());
            if (IntStream.rangeClosed(1, spec.version())
                    .noneMatch(version -> ShapeMatch.STORED.fits(spec.shapeAt(version), tree))) {
                fits(spec, spec.version(), tree);
            }
        }
        rules.clientRecords().upgradedEvent(event);
    }

    private void attempt(Stored data) {
        RecordCodec codec = rules.codecNamed(data.type());
        attempt(data, codec == null ? null : codec.spec());
    }

    private void attempt(Stored data, @Nullable RecordSpec spec) {
        if (build.isRetired(data.type())) {
            return;
        }
        if (spec == null) {
            note(shapeless ? problems : warnings, Findings.missing(data.type(), List.of()));
        } else if (data.version() > spec.version()) {
            note(shapeless ? problems : warnings, Findings.newerVersion(spec, data.version()));
        } else if (!shapeless || fits(spec, data.version(), Json.LENIENT.readTree(data.json()))) {
            State.read(rules.codecOf(spec.type()), data.version(), data.json());
        }
    }

    private boolean fits(RecordSpec spec, int version, JsonNode tree) {
        Mismatch mismatch = ShapeMatch.STORED.firstIn(spec.shapeAt(version), tree);
        if (mismatch != null) {
            note(problems, Findings.misread(spec, version, mismatch));
        }
        return mismatch == null;
    }

    private void note(Map<String, Seen> findings, String finding) {
        String key = findings.size() < MAX_FINDINGS || findings.containsKey(finding) ? finding : "There is more.";
        findings.merge(key, new Seen(place, 1), (first, next) -> new Seen(first.first(), first.count() + 1));
    }

    List<String> problems() {
        return sentences(problems);
    }

    List<String> warnings() {
        return sentences(warnings);
    }

    long rows() {
        return rows;
    }

    private static List<String> sentences(Map<String, Seen> findings) {
        return findings.entrySet().stream()
                .map(finding -> "In " + Json.write(finding.getValue().first())
                        + (finding.getValue().count() == 1
                                ? ""
                                : " and " + (finding.getValue().count() - 1) + " more")
                        + ": " + finding.getKey())
                .toList();
    }
}
