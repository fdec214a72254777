package dev.seamline.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each module may use, and what the core may not do, so that the simulator runs the production code. */
class ArchitectureTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.seamline");

    private static final Pattern IMPURE_TYPE = Pattern.compile(String.join(
            "|",
            "java\\.lang\\.(Thread|ThreadGroup|Runtime|Process.*)",
            "java\\.util\\.(Timer|Date|Calendar|concurrent\\..*|logging\\..*)",
            "java\\.time\\.(Clock|InstantSource)",
            "java\\.security\\.SecureRandom",
            "java\\.io\\.(File.*|RandomAccessFile|Console|PrintStream)",
            "(java\\.nio\\.(file|channels)|javax?\\.(net|sql)|io\\.netty|org\\.slf4j)\\..*"));

    private static final Pattern IMPURE_CALL = Pattern.compile(String.join(
            "|",
            "java\\.lang\\.System\\.(?!arraycopy|lineSeparator).*",
            "java\\.time\\.\\w+\\.now\\(.*",
            "java\\.lang\\.(Strict)?Math\\.random\\(\\)",
            "java\\.util\\.(Splittable)?Random\\.<init>\\(\\)",
            "java\\.util\\.UUID\\.randomUUID\\(\\)",
            "java\\.util\\.Collections\\.shuffle\\(java\\.util\\.List\\)",
            "java\\.util\\.random\\.RandomGenerator\\.(getDefault|of)\\(.*",
            ".*\\.(parallel|parallelStream|wait|notify|notifyAll)\\((long)?\\)"));

    private static final DescribedPredicate<JavaAccess<?>> IMPURE = describe(
            "a thread, socket, file, clock, unseeded randomness or SQL",
            access -> IMPURE_TYPE.matcher(access.getTargetOwner().getName()).matches()
                    || IMPURE_CALL.matcher(access.getTarget().getFullName()).matches());

    @ParameterizedTest
    @CsvSource({
        "api, api",
        "protocol, protocol api",
        "core, core api protocol",
        "client, client protocol api",
        "store, store core api protocol",
        "server, server store core api protocol",
        "testkit, testkit client core api protocol",
        "verify, verify testkit client core api protocol",
        "commands, commands testkit client server store core api protocol",
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        String[] packages = Stream.of(allowed.split(" "))
                .map(name -> "dev.seamline." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.seamline." + module + "..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("dev.seamline..").and(DescribedPredicate.not(resideInAnyPackage(packages))))
                .check(PRODUCT);
    }

    @Test
    void onlyThePipelineChangesWhereAResidentStandsWithTheStore() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..core.engine.entity", "..core.engine.commit")
                .should()
                .setFieldWhere(describe(
                        "it is CommitState's",
                        access -> access.getTargetOwner().getSimpleName().equals("CommitState")))
                .check(PRODUCT);
    }

    @Test
    void theExamplesUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.seamline.examples..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                        "dev.seamline.core..",
                        "dev.seamline.store..",
                        "dev.seamline.api.spec..",
                        "dev.seamline.commands.*..",
                        "dev.seamline.server.*.."))
                .check(PRODUCT);
    }

    @Test
    void theCoreAndWhatItUsesTouchNothingOutside() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.seamline.core..", "dev.seamline.api..", "dev.seamline.protocol..")
                .should()
                .accessTargetWhere(IMPURE)
                .check(PRODUCT);
    }

    @Test
    void theBanCatchesEachKindOfImpurity() {
        Set<JavaAccess<?>> accesses = new ClassFileImporter()
                .importClass(Impure.class)
                .getMethod("everyKind")
                .getAccessesFromSelf();

        assertThat(accesses).hasSize(9).allMatch(IMPURE);
    }

    private static final class Impure {
        Object[] everyKind() throws Exception {
            LongSupplier clock = System::nanoTime;
            return new Object[] {
                new Thread(),
                new Socket(),
                Path.of("file"),
                clock,
                Instant.now(),
                new SplittableRandom(),
                UUID.randomUUID(),
                CompletableFuture.runAsync(null),
                DriverManager.getConnection("")
            };
        }
    }
}
