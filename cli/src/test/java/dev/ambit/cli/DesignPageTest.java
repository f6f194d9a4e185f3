package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The design page follows one query through every step. What it shows must be what Ambit prints. */
class DesignPageTest {
    @Test
    void eachStepShowsRealOutput() throws IOException {
        String page = Files.readString(Path.of("../docs/design.md"));
        String sql = blocks(page, "sql").get(0);

        String printed = Run.onShop("explain", "analyst", sql).out()
                + Run.onShop("query", "analyst", sql).out();

        assertThat(blocks(page, "text"))
                .hasSize(6)
                .allSatisfy(shown -> assertThat(printed).containsIgnoringWhitespaces(shown));
    }

    private static List<String> blocks(String page, String language) {
        return Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
