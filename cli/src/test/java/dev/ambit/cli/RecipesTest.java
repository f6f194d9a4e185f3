package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adds each recipe of the page to the model in turn, and runs its commands. */
class RecipesTest {
    private static final Pattern BLOCK = Pattern.compile("```(\\w+)\\R(.*?)```", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");

    private final Office office = new Office();

    @Test
    void eachRecipePrintsWhatThePageShowsAndWouldNotWithoutIt(@TempDir Path folder) throws IOException {
        List<MatchResult> blocks = BLOCK.matcher(Files.readString(Path.of("../docs/recipes.md")))
                .results()
                .toList();
        // The first block is the page's lead, and the last two are the database and the model to begin with.
        List<MatchResult> recipes = blocks.subList(1, blocks.size() - 2);
        office.execute("DROP TABLE dept, person, duty, seat, note;"
                + blocks.get(blocks.size() - 2).group(2));
        Path file = office.model().with("directory", null).with("tables", null).writeTo(folder.resolve("model.json"));
        add(file, blocks.get(blocks.size() - 1).group(2));

        assertThat(recipes).hasSize(16);
        for (List<MatchResult> recipe : Lists.partition(recipes, 2)) {
            String session = recipe.get(1).group(2);
            if (!session.contains("$ psql")) {
                assertThat(run(session, file)).isNotEqualTo(session);
            }
            add(file, recipe.get(0).group(2));
            assertThat(run(session, file)).isEqualTo(session);
        }
    }

    /** The session's commands, each followed by the rows that it prints. */
    private String run(String session, Path file) {
        StringBuilder printed = new StringBuilder();
        for (String line : session.lines().filter(each -> each.startsWith("$ ")).toList()) {
            printed.append(line).append('\n');
            List<String> words = WORD.matcher(line)
                    .results()
                    .map(word -> word.group(1) == null ? word.group(2) : word.group(1))
                    .map(word -> word.equals("model.json") ? file.toString() : word)
                    .toList();
            if (words.get(1).equals("psql")) {
                office.execute(words.get(3));
            } else {
                Run run = Run.of(words.subList(2, words.size()).toArray(String[]::new));
                printed.append(
                        words.contains("check") && run.exitCode() == 0
                                ? ""
                                : run.out() + (run.exitCode() == 0 ? "" : run.err()));
            }
        }
        return printed.toString();
    }

    private static void add(Path file, String json) throws IOException {
        JsonNode model = ModelDraft.parse(Files.readString(file));
        Files.writeString(
                file, new ObjectMapper().readerForUpdating(model).readTree(json).toString());
    }
}
