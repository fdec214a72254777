package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.commands.terminal.WrongUsageException;
import dev.seamline.protocol.Json;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** Gives an entity one of the game's own records, through a running server. */
@Command(name = "send", description = "Sends one of the game's commands to an entity, once for its key.")
public final class SendCommand extends ReportingCommand {
    @Parameters(index = "0", paramLabel = "ENTITY", description = "Kind/name, such as player/ada.")
    String entity = "";

    @Parameters(index = "1", paramLabel = "TYPE", description = "The name of a record that has an onCommand handler.")
    String type = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "FIELDS", description = "Its fields, as a JSON object.")
    String fields = "{}";

    @Option(
            names = "--key",
            required = true,
            paramLabel = "KEY",
            description = "Your name for this command, such as a ticket's number. A repeat gets the first answer.")
    String key = "";

    @Mixin
    ServerOption server = new ServerOption();

    @Override
    public Integer call() throws InterruptedException {
        EntityId id = Words.id(entity);
        output.require(!key.isEmpty(), "--key is empty, so give the command a name of your own.");
        String path = "/v1/entities/" + ServerOption.encode(id.kind()) + '/' + ServerOption.encode(id.name())
                + "/commands/" + ServerOption.encode(key);
        JsonNode answer = server.call(output, "PUT", path, Map.of("type", type, "fields", parsedFields()));
        output.line(id + " has carried out " + type + " under the key " + key + ".");
        if (answer.has("result")) {
            output.line("It replied " + answer.get("result"));
        }
        output.figures(answer);
        return 0;
    }

    private JsonNode parsedFields() {
        try {
            return Json.STRICT
                    .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(fields);
        } catch (JacksonException | NumberFormatException e) {
            throw new WrongUsageException("FIELDS is not valid JSON, so write it as '{\"name\": \"value\"}'.");
        }
    }
}
