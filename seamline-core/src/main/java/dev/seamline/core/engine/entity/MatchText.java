package dev.seamline.core.engine.entity;

import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Sequence;
import dev.seamline.protocol.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A match's status as JSON. Its entrants may be thousands, so it shares those that have not changed with its last text. */
record MatchText(MatchStatus status, Sequence.Form form, List<String> fields, Sequence entrants, Sequence text) {
    private static final String ENTRANTS = "entrants";

    @SuppressWarnings("ReferenceEquality") // A status is replaced, never changed.
    static MatchText of(MatchStatus status, @Nullable MatchText last) {
        if (last != null && last.status == status) {
            return last;
        }
        JsonNode brief = Json.LENIENT.valueToTree(status.withEntrants(List.of()));
        List<String> fields = List.copyOf(brief.propertyNames());
        Sequence.Form form =
                last != null && last.fields.equals(fields) ? last.form : new Sequence.Form('{', fields, '}');
        Sequence entrants = entrantsOf(status.entrants(), last);
        Rope[] parts = fields.stream()
                .map(field -> field.equals(ENTRANTS) ? entrants : new Leaf(null, Json.write(brief.get(field))))
                .toArray(Rope[]::new);
        return new MatchText(status, form, fields, entrants, new Sequence(form, parts));
    }

    /** A match has the same entrants in the same places all its life. */
    @SuppressWarnings("ReferenceEquality")
    private static Sequence entrantsOf(List<MatchStatus.Entrant> now, @Nullable MatchText last) {
        Rope[] leaves = new Rope[now.size()];
        Arrays.setAll(
                leaves,
                i -> last != null && last.status.entrants().get(i) == now.get(i)
                        ? last.entrants.part(i)
                        : new Leaf(null, Json.write(now.get(i))));
        return new Sequence(Sequence.Form.ARRAY, leaves);
    }
}
