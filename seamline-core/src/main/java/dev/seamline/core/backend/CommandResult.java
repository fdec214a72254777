package dev.seamline.core.backend;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.protocol.Json;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The JSON of the {@link Reply} to a command.
 *
 * @param type the name of the command that used the key
 * @param result what its handler replied
 * @param refusal why its handler said no
 * @param problem why the command could not be decided, so that its key is unused
 * @param field the part of a malformed command that the problem is in
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ApiStatus.Internal
public record CommandResult(
        @Nullable String type,
        @Nullable JsonNode result,
        @Nullable String refusal,
        @Nullable String problem,
        @Nullable String field) {
    public CommandResult {
        result = result == null || result.isNull() ? null : result;
    }

    public static CommandResult of(Reply reply) {
        return Json.LENIENT.readValue(reply.json().isEmpty() ? "{}" : reply.json(), CommandResult.class);
    }

    /** The reply to a command that has changed nothing, and has left its key unused. */
    public static Reply undecided(Reply.Status status, String problem) {
        return new CommandResult(null, null, null, problem, null).as(status);
    }

    public static Reply malformed(String field, String problem) {
        return new CommandResult(null, null, null, problem, field).as(Reply.Status.INVALID);
    }

    public Reply as(Reply.Status status) {
        return new Reply(status, Json.write(this));
    }
}
