package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.core.store.Transfer;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A user can tell the API from the rest: a public type is in the Javadoc's list in pom.xml, or is marked as internal. */
class PublicTypesTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("dev/seamline/examples/"))
            .importPackages("dev.seamline");

    /** These are API but get no page: Javadoc 17 crashes on the nested types of the other records in their packages. */
    private static final Set<Class<?>> WITHOUT_A_PAGE =
            Set.of(Cause.class, ServiceCall.class, Transfer.class, FailedTimer.class);

    private static Pattern listed;

    @BeforeAll
    static void readTheList() throws IOException {
        listed = Pattern.compile(ApiListing.documented(Path.of("..")).stream()
                .map(glob -> glob.replace(".java", "").replace("/", "\\.").replace("*", "\\w+"))
                .collect(Collectors.joining("|", "(", ")(\\$.*)?")));
    }

    @Test
    void eachPublicTypeIsDocumentedOrMarkedInternal() {
        assertThat(publicTypes().filter(type -> !isListed(type) && !isInternal(type)))
                .as("Make these package-private, mark them or their package @ApiStatus.Internal, or list them")
                .isEmpty();
    }

    @Test
    void noDocumentedTypeIsInAnInternalPackage() {
        assertThat(publicTypes().filter(PublicTypesTest::isListed))
                .hasSizeGreaterThan(80)
                .noneMatch(type -> type.getPackage().isAnnotatedWith(ApiStatus.Internal.class));
    }

    @Test
    void theApiMentionsNoInternalType() {
        List<String> leaks = publicTypes()
                .filter(type -> !isInternal(type))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> isPublic(member) && !member.isAnnotatedWith(ApiStatus.Internal.class))
                .flatMap(member -> internalTypesIn(member).map(type -> member.getFullName() + ": " + type.getName()))
                .sorted()
                .toList();

        assertThat(leaks)
                .as("List these types in pom.xml, or mark the members @ApiStatus.Internal")
                .isEmpty();
    }

    /** A test may hold any packet or commit, although what its condition finds in one can change. */
    private static Stream<JavaClass> internalTypesIn(JavaMember member) {
        boolean holds = member.getAllInvolvedRawTypes().stream().anyMatch(type -> type.isEquivalentTo(Hold.class));
        return member.getAllInvolvedRawTypes().stream()
                .filter(type -> PRODUCT.contain(type.getName()) && isInternal(type))
                .filter(type -> !(holds && (type.isEquivalentTo(Packet.class) || type.isEquivalentTo(Batch.class))));
    }

    private static Stream<JavaClass> publicTypes() {
        return PRODUCT.stream().filter(PublicTypesTest::isReachable);
    }

    private static boolean isReachable(JavaClass type) {
        return isPublic(type)
                && type.getEnclosingClass().map(PublicTypesTest::isReachable).orElse(true);
    }

    private static boolean isPublic(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC);
    }

    private static boolean isListed(JavaClass type) {
        return listed.matcher(type.getName()).matches()
                || WITHOUT_A_PAGE.stream().anyMatch(type::isEquivalentTo);
    }

    private static boolean isInternal(JavaClass type) {
        return type.isAnnotatedWith(ApiStatus.Internal.class)
                || type.getPackage().isAnnotatedWith(ApiStatus.Internal.class)
                || type.getEnclosingClass().map(PublicTypesTest::isInternal).orElse(false);
    }
}
