package dev.ambit.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layout that {@code docs/design.md} describes. It is tested here since this module has all the others on its class path. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.ambit");

    private static final String[] ENTRANCES = {
        "dev.ambit",
        "dev.ambit.jdbc..",
        "dev.ambit.calcite..",
        "dev.ambit.server..",
        "dev.ambit.avatica..",
        "dev.ambit.pgwire..",
        "dev.ambit.agent..",
        "dev.ambit.rollout..",
        "dev.ambit.cli.."
    };

    /** From the bottom up. */
    private static final List<String> LAYERS = List.of(
            "dev.ambit.error..",
            "dev.ambit.algebra..",
            "dev.ambit.policy..",
            "dev.ambit.sql..",
            "dev.ambit.source..",
            "dev.ambit.postgres..",
            "dev.ambit.mysql..",
            "dev.ambit.trino..",
            "dev.ambit.core..",
            "dev.ambit.semantics..");

    @Test
    void aLayerUsesOnlyThoseBelowIt() {
        for (int i = 0; i < LAYERS.size(); i++) {
            String[] above = Stream.concat(LAYERS.stream().skip(i + 1), Stream.of(ENTRANCES))
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .check(PRODUCT);
        }
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyPostgresOwnModulesKnowIt() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.ambit.postgres..", "dev.ambit.pgwire..", "dev.ambit.demo..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.ambit.postgres..", "org.postgresql..")
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({"dev.ambit.mysql.., org.mariadb..", "dev.ambit.trino.., io.trino.."})
    void onlyASourcesOwnModuleKnowsIt(String module, String driver) {
        noClasses()
                .that()
                .resideOutsideOfPackage(module)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(module, driver)
                .check(PRODUCT);
    }

    @Test
    void entrancesUseOnlyTheCoresInterface() {
        noClasses()
                .that()
                .resideInAnyPackage(ENTRANCES)
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.ambit.core..")
                                .and(
                                        DescribedPredicate.not(
                                                resideInAnyPackage(
                                                                "dev.ambit.core",
                                                                "dev.ambit.core.model",
                                                                "dev.ambit.core.text")
                                                        .or(simpleName("Engines"))
                                                        .or(simpleName("SharedEngine"))
                                                        .or(
                                                                nameMatching(
                                                                        "dev\\.ambit\\.core\\.audit\\.(AuditFiles|AuditFilter|AuditSearch|ChainCheck|Outcome)(\\$.*)?")))))
                .check(PRODUCT);
    }

    @Test
    void onlyTheCoreRunsThePipeline() {
        noClasses()
                .that()
                .resideInAnyPackage(ENTRANCES)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.ambit.sql.bind",
                        "dev.ambit.sql.write",
                        "dev.ambit.policy.rule",
                        "dev.ambit.policy.barrier",
                        "dev.ambit.policy.check")
                .check(PRODUCT);
    }

    @Test
    void noClassNameIsUsedTwice() throws IOException {
        assertThat(sourceFiles().stream()
                        .filter(file -> !file.endsWith("package-info.java"))
                        .collect(groupingBy(Path::getFileName))
                        .values())
                .hasSizeGreaterThan(100)
                .filteredOn(files -> files.size() > 1)
                .isEmpty();
    }

    @Test
    void everyPackageSaysWhatBelongsInIt() throws IOException {
        assertThat(sourceFiles())
                .filteredOn(file -> file.getName(3).toString().equals("main"))
                .isNotEmpty()
                .allSatisfy(file ->
                        assertThat(file.resolveSibling("package-info.java")).exists());
    }

    /** Those of every module, tests included, as {@code ../MODULE/src/…}. */
    private static List<Path> sourceFiles() throws IOException {
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> folders = Files.list(Path.of(".."))) {
            for (Path folder : folders.map(module -> module.resolve("src"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(folder)) {
                    files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
                }
            }
        }
        return sources;
    }
}
