package dev.seamline.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class TextPatchTest {
    private static final List<String> NAMES = List.of("a", "b", "hp", "\",:", "\\", "🎲", "}");

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void anyRunOfPatchesGivesTheWholeTextAndNamesTheFieldsThatChanged() {
        List<Map<String, Object>> records = new ArrayList<>(List.of(Map.of()));
        List<CharSequence> texts = new ArrayList<>(List.of("{}"));
        for (int step = 1; step < 3_000; step++) {
            int base = Math.max(0, step - 1 - random.nextInt(3));
            Map<String, Object> record = new TreeMap<>(records.get(base));
            record.put(anyName(), anyValue(0));
            record.remove(random.nextInt(4) == 0 ? anyName() : "");
            String json = Json.write(record);

            CharSequence text = anyPatch(Json.write(records.get(base)), json).applyTo(texts.get(base));

            Map<String, Object> last = records.get(step - 1);
            Set<String> changed = new TreeSet<>(NAMES);
            changed.removeIf(name -> Objects.equals(last.get(name), record.get(name)));
            if (random.nextInt(4) > 0) {
                assertThat(JsonFields.changed(texts.get(step - 1), text)).isEqualTo(changed);
            }
            records.add(record);
            texts.add(text);
        }
        assertThat(texts.stream().map(CharSequence::toString))
                .isEqualTo(records.stream().map(Json::write).toList());
    }

    @Test
    void aPatchFitsOnlyATextOfItsLength() {
        assertThatThrownBy(() -> new TextPatch(3, List.of()).applyTo("{}"))
                .isInstanceOf(MalformedFrameException.class)
                .hasMessage("a patch is for a text of length 3, but its base has 2");
        assertThatThrownBy(() -> new TextPatch(2, List.of(new TextPatch.Splice(1, 2, ""))).applyTo("{}"))
                .isInstanceOf(MalformedFrameException.class)
                .hasMessage("a patch goes past the end of its base");
    }

    @Test
    void anEmptyTextHasNoFields() {
        assertThat(JsonFields.changed("", "{ \"hp\" : 1, \"log\": {\"a\": 2} }"))
                .containsExactly("hp", "log");
        assertThat(JsonFields.changed("", "{}")).isEmpty();
    }

    /** It keeps whatever the texts happen to share at the same distance from either end. */
    private TextPatch anyPatch(String was, String is) {
        List<TextPatch.Splice> splices = new ArrayList<>();
        int shared = Math.min(was.length(), is.length());
        int gapAt = random.nextInt(shared + 1);
        int keep = 0;
        for (int at = 0; at <= shared; at++) {
            if (at == gapAt) {
                splices.add(
                        new TextPatch.Splice(keep, was.length() - shared, is.substring(at, at + is.length() - shared)));
                keep = 0;
            }
            if (at < shared) {
                char next = is.charAt(at < gapAt ? at : at + is.length() - shared);
                if (next == was.charAt(at < gapAt ? at : at + was.length() - shared)) {
                    keep++;
                } else {
                    splices.add(new TextPatch.Splice(keep, 1, String.valueOf(next)));
                    keep = 0;
                }
            }
        }
        return new TextPatch(was.length(), splices);
    }

    private String anyName() {
        return NAMES.get(random.nextInt(NAMES.size()));
    }

    private Object anyValue(int depth) {
        return switch (random.nextInt(depth < 2 ? 4 : 2)) {
            case 0 -> List.of(1, 12, 123).get(random.nextInt(3));
            case 1 -> anyName();
            case 2 -> List.of(anyValue(depth + 1), anyValue(depth + 1));
            default -> Map.of(anyName(), anyValue(depth + 1));
        };
    }
}
