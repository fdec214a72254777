package dev.seamline.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeDiffTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int              | long              | WIDER_TYPE
            int              | Integer           | WIDER_TYPE
            int              | double            | WIDER_TYPE
            short            | float             | WIDER_TYPE
            float            | double            | WIDER_TYPE
            Rank             | String            | WIDER_TYPE
            String           | Optional<String>  | WIDER_TYPE
            List<int>        | List<long>        | WIDER_TYPE
            Set<String>      | List<String>      | WIDER_TYPE
            long             | int               | WRONG_TYPE
            Integer          | int               | WRONG_TYPE
            int              | float             | WRONG_TYPE
            long             | double            | WRONG_TYPE
            double           | float             | WRONG_TYPE
            int              | String            | WRONG_TYPE
            String           | Rank              | WRONG_TYPE
            Optional<String> | String            | WRONG_TYPE
            List<String>     | Map<Rank,String>  | WRONG_TYPE
            Map<String,Long> | Map<Rank,Long>    | WRONG_TYPE
            """)
    void aTypeIsWiderOnlyIfItHoldsEveryOldValueExactly(String was, String now, Mismatch.Kind kind) {
        String shape = "{'Hero':{'value':'%s'},'Rank':['SAGE']}";

        assertThat(between(shape.replace("%s", was), shape.replace("%s", now)))
                .extracting(Mismatch::kind)
                .containsExactly(kind);
    }

    @Test
    void anAddedFieldOrConstantMisreadsNothingButARemovedOneDoes() {
        String less = "{'Hero':{'ranks':'List<Rank>'},'Rank':['SAGE']}";
        String more = "{'Hero':{'hp':'int','ranks':'List<Rank>'},'Rank':['NOVICE','SAGE']}";

        assertThat(between(less, more)).isEmpty();
        assertThat(between(more, less))
                .extracting(Mismatch::kind)
                .containsExactly(Mismatch.Kind.UNKNOWN_FIELD, Mismatch.Kind.UNKNOWN_CONSTANT);
    }

    @Test
    void aRenamedClassMisreadsNothing() {
        assertThat(between(
                        "{'Hero':{'pet':'Dog'},'Dog':{'age':'int'}}", "{'Hero':{'pet':'Hound'},'Hound':{'age':'int'}}"))
                .isEmpty();
    }

    @Test
    void aChangeInARecordThatHoldsItselfIsFoundOnce() {
        assertThat(between("{'Bag':{'bags':'Set<Bag>'}}", "{'Bag':{'bags':'List<Bag>'}}"))
                .extracting(Mismatch::kind)
                .containsExactly(Mismatch.Kind.WIDER_TYPE);
    }

    private static List<Mismatch> between(String written, String reader) {
        return ShapeDiff.between(ShapeJson.read(written.replace('\'', '"')), ShapeJson.read(reader.replace('\'', '"')));
    }
}
