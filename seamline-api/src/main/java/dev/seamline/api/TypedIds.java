package dev.seamline.api;

import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.api.spec.GameSpec;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.Shape;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells each record which kinds its typed IDs stand for, once all kinds are defined. */
final class TypedIds {
    private TypedIds() {}

    static GameSpec resolved(GameSpec game, List<KindSpec> kinds) {
        Map<Class<?>, RecordSpec> records = new LinkedHashMap<>(game.records());
        records.replaceAll((type, record) -> record.withIdKinds(kindsIn(record.shape(), kinds)));
        List<ContentSpec> content = game.content().stream()
                .map(file -> file.withIdKinds(kindsIn(RecordShape.of(file.type()), kinds)))
                .toList();
        return new GameSpec(
                game.name(),
                game.version(),
                game.tickMs(),
                game.logoutMs(),
                Collections.unmodifiableMap(records),
                game.retired(),
                content);
    }

    private static Map<Class<?>, String> kindsIn(RecordShape record, List<KindSpec> kinds) {
        Map<Class<?>, String> names = new HashMap<>();
        for (Shape part : record.parts()) {
            if (part instanceof Shape.TypedId id) {
                KindSpec kind = kinds.stream()
                        .filter(each -> each.state() == id.state())
                        .findFirst()
                        .orElseThrow(() -> new DefinitionException(record + " holds an " + id + ", but "
                                + id.state().getSimpleName()
                                + " is the state of no kind. Name a kind's state there, or use EntityId."));
                names.put(id.state(), kind.name());
            }
        }
        return Map.copyOf(names);
    }
}
