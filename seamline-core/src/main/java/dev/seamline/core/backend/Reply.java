package dev.seamline.core.backend;

import dev.seamline.protocol.Json;
import tools.jackson.databind.JsonNode;

/**
 * The answer to an order. All but {@link Status#UNKNOWN} show what is stored.
 *
 * @param json as each kind of order says; it may be empty
 */
public record Reply(Status status, String json) {
    public static final Reply UNKNOWN = new Reply(Status.UNKNOWN, "");

    /** Sent by name. */
    public enum Status {
        /** It took effect now. If a reply is lost inside the cluster, even the first caller gets the next one instead. */
        DONE,
        /** The same order took effect before. */
        REPEATED,
        /** Another order has used the key, or has ended the match. */
        CONFLICT,
        /** It was refused, now or before, and changed nothing. */
        REFUSED,
        /** There is no such operation, entity or match: one that ended long ago has only its result. */
        NOT_FOUND,
        /** No owner answered in time. It may yet take effect: send it again. */
        UNKNOWN,
        /** A command has no handler, or does not fit its record. Its key is unused. */
        INVALID,
        /** A command's handler threw, met a limit or is set aside. Its key is unused: send it again after a fix. */
        FAILED
    }

    /** What a command's handler replied. Throws if it did not. */
    public <R extends Record> R result(Class<R> type) {
        JsonNode result = CommandResult.of(this).result();
        if (result == null) {
            throw new IllegalStateException("There is no result in " + this + ".");
        }
        return Json.LENIENT.treeToValue(result, type);
    }

    /** Why a command or a wallet operation was not carried out, or empty. */
    public String reason() {
        JsonNode answer = Json.LENIENT.readTree(json);
        String field = answer.has("field") ? answer.get("field").asString() + ": " : "";
        return field + answer.path("refusal").asString(answer.path("problem").asString(""));
    }
}
