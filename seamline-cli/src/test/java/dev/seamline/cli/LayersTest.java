package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each module's packages, lowest first. A package uses only those before it, so none is in a cycle. */
class LayersTest {
    /** A full stop stands for the module's own package. */
    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            api: spec . content queue trade
            protocol: .
            core: config model store text value backend record content rules path state cluster port \
                engine.entity engine.commit engine.scene engine.combat engine.handler engine.ownership \
                feature feature.message feature.handoff feature.action feature.player feature.world feature.replication \
                feature.match feature.order feature.upgrade feature.audit gateway node
            client: netty . bot
            store: sql outbox query commit privacy .
            server: base.time log base.config base.net base.metrics base.bus node peer job.outbox job.replay \
                edge.web edge.login edge.console edge.http edge.gateway .
            testkit: store check sim . plant campaign
            verify: net postgres trial
            commands: terminal support play .
            cli: chaos demo scaffold .
            examples: arena .
            """)
    void aPackageUsesOnlyThoseBelowIt(String module, String layers) {
        assertThat(breaches(ArchitectureTest.PRODUCT, module, layers)).isEmpty();
    }

    @Test
    void aReferenceUpwardsAndAPackageWithNoPlaceAreFound() {
        assertThat(breaches(ArchitectureTest.PRODUCT, "client", ". netty"))
                .contains("dev.seamline.client.bot is in no layer")
                .anyMatch(breach -> breach.contains(" uses dev.seamline.client.netty."));
    }

    private static List<String> breaches(JavaClasses classes, String module, String layers) {
        String root = "dev.seamline." + module;
        List<String> order = Stream.of(layers.split(" +"))
                .map(name -> name.equals(".") ? root : root + '.' + name)
                .toList();
        return classes.stream()
                .filter(type -> (type.getPackageName() + '.').startsWith(root + '.'))
                .flatMap(type -> breaches(type, order))
                .distinct()
                .sorted()
                .toList();
    }

    private static Stream<String> breaches(JavaClass type, List<String> order) {
        int layer = order.indexOf(type.getPackageName());
        if (layer < 0) {
            return Stream.of(type.getPackageName() + " is in no layer");
        }
        return type.getDirectDependenciesFromSelf().stream()
                .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                .filter(target -> order.indexOf(target.getPackageName()) > layer)
                .map(target -> type.getName() + " uses " + target.getName());
    }
}
