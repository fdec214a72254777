package dev.seamline.store.commit;

import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.Incidents;
import dev.seamline.core.store.SetAside;
import dev.seamline.protocol.Json;
import dev.seamline.store.query.SetAsideWork;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The statements on what is set aside and on recent crashes, and what one read of them found. */
public final class IncidentSql {
    /** The innermost frames come first, and say the most. */
    public static final int MAX_STACK_CHARS = 8_192;

    private static final String OWN_CODE = "(SELECT code FROM node WHERE id = :node)";

    private static final Sql<Once> ADD = new Sql<>("""
            INSERT INTO set_aside (code, kind, entity, handler_trigger, handler_rule, reason, stack, node, at_ms)
            SELECT code, :kind, :entity, :trigger, :rule, :reason, :stack, id, {now} FROM node WHERE id = :node
            ON CONFLICT DO NOTHING""");

    private static final Sql<Once> SET_ASIDE = new Sql<>("""
            SELECT kind, entity, handler_trigger, handler_rule, reason FROM set_aside WHERE code = $code
            ORDER BY at_ms, kind, entity, handler_trigger, handler_rule""".replace("$code", OWN_CODE));

    /** Each half has an index, and neither is sorted, so no plan passes over the dead. */
    private static final Sql<Once> CRASHES =
            new Sql<>("""
            SELECT id, server, 0, suspects FROM node WHERE alive AND suspects <> '' AND code = $code
            UNION ALL SELECT id, server, died_at_ms, suspects FROM node
            WHERE crashed AND died_at_ms > {now} - $crashMs AND code = $code""".replace("$code", OWN_CODE).replace("$crashMs", "" + Incidents.CRASH_MS));

    private final List<SetAside> setAside = new ArrayList<>();
    private final Map<Long, Incidents.Crash> crashesByNode = new TreeMap<>();

    /** Adds the reads to the script of a node. */
    IncidentSql(Script script) {
        script.read(SET_ASIDE, RowReaders.into(setAside::add, SetAsideWork::read))
                .read(
                        CRASHES,
                        row -> crashesByNode.put(
                                row.getLong(1),
                                new Incidents.Crash(row.getLong(2), row.getLong(3), suspects(row.getString(4)))));
    }

    Incidents incidents() {
        return Incidents.of(setAside, crashesByNode.values());
    }

    /** Adds a step that sets a handler aside to the script of a node. */
    public static Script add(Script script, SetAside work, String stack) {
        HandlerId handler = work.handler();
        return script.set("kind", handler.kind())
                .set("entity", SetAsideWork.entityColumn(handler))
                .set("trigger", handler.trigger().name())
                .set("rule", handler.rule())
                .set("reason", work.reason().name())
                .set("stack", storable(stack))
                .run(ADD);
    }

    /** PostgreSQL refuses a NUL, and the handler would then never be set aside. */
    private static String storable(String stack) {
        return stack.substring(0, Math.min(stack.length(), MAX_STACK_CHARS)).replace('\0', ' ');
    }

    /** The {@code suspects} column of a node. */
    public static String column(List<HandlerId> suspects) {
        return suspects.isEmpty() ? "" : Json.write(suspects);
    }

    /** Reads that column. */
    public static List<HandlerId> suspects(String column) {
        return column.isEmpty() ? List.of() : List.of(Json.LENIENT.readValue(column, HandlerId[].class));
    }
}
