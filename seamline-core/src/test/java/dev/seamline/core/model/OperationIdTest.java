package dev.seamline.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperationIdTest {
    private static final EntityId ADA = EntityId.player("ada");
    private static final EntityId OTHER = EntityId.player("x");

    private static List<String> idsOf(EntityId subject) {
        return List.of(
                OperationId.ACTION.of(subject, 1, 7),
                OperationId.INPUT.of(subject, 1, 7),
                OperationId.TIMER.of(subject, 3),
                OperationId.TICK.of(subject, 3),
                OperationId.CONNECT.of(subject, 3),
                OperationId.DISCONNECT.of(subject, 3),
                OperationId.SHUTDOWN.of(subject, 3),
                OperationId.REVIEW.of(subject, 3),
                OperationId.ATTENDANCE.of(subject, 3),
                OperationId.HOME.of(subject, 3),
                OperationId.SPAWN.of(subject),
                OperationId.SPAWNER.of(subject),
                OperationId.RETIRE.of(subject),
                OperationId.VIEW.of(subject),
                OperationId.VOID.of(subject),
                OperationId.RESULT.of(subject),
                OperationId.ofErasure(subject, "1-a-b"));
    }

    @Test
    void eachFormHasTheTextThatIsStored() {
        assertThat(String.join(" ", idsOf(OTHER)).replace("player/x", "$"))
                .isEqualTo("action:$:1:7 input:$:1:7 timer:$:3 tick:$:3 connect:$:3 disconnect:$:3 shutdown:$:3"
                        + " review:$:3 attendance:$:3 home:$:3 spawn:$ spawner:$ retire:$ view:$ void:$ result:$"
                        + " api:$:erase:1-a-b");
        assertThat(OperationId.ofMessage(new NodeId(2), 9)).isEqualTo("message:2:9");
        assertThat(OperationId.ofOrder(ADA, "api/operation/k")).isEqualTo("api:player/ada:api/operation/k");
    }

    @Test
    void aSubjectIsRenamedOnlyIfItIsThatEntityWhole() {
        List<EntityId> lookalikes = List.of("ada", "ada:1", "ada:1:7", "ada:3", "ada:erase", "ada:", "adam").stream()
                .map(EntityId::player)
                .toList();
        for (EntityId erased : lookalikes) {
            for (EntityId subject : lookalikes) {
                assertThat(idsOf(subject).stream().map(id -> OperationId.renamed(id, erased, OTHER)))
                        .containsExactlyElementsOf(idsOf(subject.equals(erased) ? OTHER : subject));
            }
        }
    }

    @Test
    void aLaterReleasesFormIsRenamedToo() {
        assertThat(OperationId.renamed("ask:player/ada:4", ADA, OTHER)).isEqualTo("ask:player/x:4");
    }

    @Test
    void otherTextHasNoSubject() {
        for (String text : List.of("", "refill", "timer:", "timer:7", "timer:player/ada", "timer:player/ada:x")) {
            assertThat(OperationId.TIMER.subjectOf(text)).isNull();
        }
        assertThat(OperationId.API.subjectOf("api:player/ada:erase:api/operation/k"))
                .isNull();
        assertThat(OperationId.RESULT.subjectOf("result:Duel/a:1")).isEqualTo("Duel/a:1");
    }

    @Test
    void anIdThatCouldNotBeParsedIsNeverMade() {
        assertThatThrownBy(() -> OperationId.ACTION.of(ADA, 1)).hasMessageContaining("as many numbers");
    }
}
