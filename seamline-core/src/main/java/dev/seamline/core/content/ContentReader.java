package dev.seamline.core.content;

import dev.seamline.api.InvalidContentException;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.core.model.Digest;
import dev.seamline.core.record.IdKinds;
import dev.seamline.protocol.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Reads files into a game's records. Each method throws an {@link InvalidContentException} that lists what is wrong. */
public final class ContentReader {
    private ContentReader() {}

    /**
     * Reads the game's files and runs its checks. Other files are passed over, since they may be a newer build's.
     *
     * @param earlier its records are taken over where their files have not changed
     */
    static Content read(List<ContentSpec> specs, Map<String, String> files, Content earlier) {
        Content content = parse(specs, files, earlier);
        Problems problems = new Problems();
        for (ContentSpec spec : specs) {
            problems.catching(spec.file(), () -> checkIds(spec, content.get(spec.type())));
            for (ContentSpec.Check check : spec.checks()) {
                problems.catching(
                        spec.file(), () -> check.run(content::get, problem -> problems.add(spec.file(), problem)));
            }
        }
        problems.throwIfAny();
        return content;
    }

    private static void checkIds(ContentSpec spec, Record value) {
        if (!spec.idKinds().isEmpty()) {
            IdKinds.require(spec.idKinds(), RecordShape.of(spec.type()), Json.LENIENT.readTree(Json.write(value)));
        }
    }

    /** Reads a version as it was played: today's checks and today's further files did not exist then. */
    public static Content readPast(List<ContentSpec> specs, long version, Map<String, String> files) {
        if (files.isEmpty()) {
            throw new InvalidContentException(List.of("The store has no version " + version + " of the content."));
        }
        List<ContentSpec> present =
                specs.stream().filter(spec -> files.containsKey(spec.file())).toList();
        return parse(present, files, Content.NONE).numbered(version);
    }

    private static Content parse(List<ContentSpec> specs, Map<String, String> files, Content earlier) {
        Problems problems = new Problems();
        Map<Class<?>, Content.Part> parts = new HashMap<>();
        for (ContentSpec spec : specs) {
            String text = files.get(spec.file());
            if (text == null) {
                problems.add(spec.file(), "The file is missing. A version holds all of the game's files.");
                continue;
            }
            long digest = Digest.of(spec.file(), text);
            Content.Part known = earlier.parts().get(spec.type());
            problems.catching(spec.file(), () -> {
                Record value = known != null && known.digest() == digest ? known.value() : parse(spec, text, problems);
                if (value != null) {
                    parts.put(spec.type(), new Content.Part(value, digest));
                }
            });
        }
        problems.throwIfAny();
        return new Content(0, Map.copyOf(parts));
    }

    private static @Nullable Record parse(ContentSpec spec, String text, Problems problems) {
        if (spec.file().endsWith(".csv")) {
            return new CsvTable(spec, problems).read(text);
        }
        try {
            Record value = text.isBlank() ? null : ContentJson.MAPPER.readValue(text, spec.type());
            if (value == null) {
                problems.add(spec.file(), "It is empty. It must hold an object in { }.");
            }
            return value;
        } catch (JacksonException e) {
            int line = JsonMistake.line(e, text);
            String path = JsonMistake.path(e);
            problems.add(
                    spec.file() + (line == 0 ? "" : ", line " + line) + (path.isEmpty() ? "" : ", " + path),
                    JsonMistake.problem(e));
            return null;
        }
    }
}
