package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Shop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    @TempDir
    Path folder;

    /** The block is statements, after any imports; {@code dev.ambit} and {@code Path} are imported for it. */
    @Test
    void theEmbeddingExampleCompilesAndPrintsRows() throws Exception {
        Matcher block = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../README.md")));
        assertThat(block.find()).as("a java block in the README").isTrue();
        Map<Boolean, String> isImport = block.group(1)
                .lines()
                .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
        Files.writeString(folder.resolve("Example.java"), """
                import dev.ambit.*;
                import java.nio.file.Path;
                %s
                class Example {
                    public static void main(String[] arguments) throws Exception {
                %s
                    }
                }
                """.formatted(isImport.get(true), isImport.get(false)));
        Files.copy(Shop.shared().model(), folder.resolve("model.json"));

        Run run = Run.process(
                folder,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dfile.encoding=UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                "Example.java");

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out().lines()).hasSizeGreaterThan(1);
    }
}
