package dev.seamline.store.commit;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.Incidents;
import dev.seamline.core.store.SetAside;
import dev.seamline.protocol.Json;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The statements on what is set aside and on recent crashes, and what one read of them found. */
public final class IncidentSql {
    private static final String OWN_CODE = "(SELECT code FROM node WHERE id = :node)";

    private static final Sql<Once> ADD = new Sql<>("""
            INSERT INTO set_aside (code, kind, entity, handler_trigger, handler_rule, reason, stack, node, at_ms)
            SELECT code, :kind, :entity, :trigger, :rule, :reason, :stack, id, {now} FROM node WHERE id = :node
            ON CONFLICT DO NOTHING""");

    private static final Sql<Once> SET_ASIDE = new Sql<>("SELECT * FROM set_aside WHERE code = " + OWN_CODE
            + " ORDER BY at_ms, kind, entity, handler_trigger, handler_rule");

    private static final Sql<Once> CRASHES = new Sql<>("SELECT server, coalesce(died_at_ms, 0), suspects FROM node"
            + " WHERE code = " + OWN_CODE + " AND ((alive AND suspects <> '') OR (crashed AND {now} - died_at_ms < "
            + Incidents.CRASH_MS + ")) ORDER BY id");

    private final List<SetAside> setAside = new ArrayList<>();
    private final List<Incidents.Crash> crashes = new ArrayList<>();

    /** Adds the reads to the script of a node. */
    IncidentSql(Script script) {
        script.read(SET_ASIDE, row -> setAside.add(setAside(row)))
                .read(
                        CRASHES,
                        row -> crashes.add(
                                new Incidents.Crash(row.getLong(1), row.getLong(2), suspects(row.getString(3)))));
    }

    Incidents incidents() {
        return Incidents.of(setAside, crashes);
    }

    /** Adds a step that sets a handler aside to the script of a node. */
    public static Script add(Script script, SetAside work, String stack) {
        HandlerId handler = work.handler();
        return script.set("kind", handler.kind())
                .set("entity", handler.entity() == null ? "" : handler.entity().text())
                .set("trigger", handler.trigger().name())
                .set("rule", handler.rule())
                .set("reason", work.reason().name())
                .set("stack", stack)
                .run(ADD);
    }

    /** Reads a row of {@code set_aside}. */
    public static SetAside setAside(ResultSet row) throws SQLException {
        String entity = row.getString("entity");
        return new SetAside(
                new HandlerId(
                        row.getString("kind"),
                        entity.isEmpty() ? null : new EntityId(entity),
                        Trigger.valueOf(row.getString("handler_trigger")),
                        row.getString("handler_rule")),
                SetAside.Reason.valueOf(row.getString("reason")));
    }

    /** The {@code suspects} column of a node. */
    public static String column(List<HandlerId> suspects) {
        return suspects.isEmpty() ? "" : Json.write(suspects);
    }

    private static List<HandlerId> suspects(String column) {
        return column.isEmpty() ? List.of() : List.of(Json.LENIENT.readValue(column, HandlerId[].class));
    }
}
