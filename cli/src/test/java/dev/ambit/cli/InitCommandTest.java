package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Office;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    private final Office office = new Office();

    @TempDir
    Path folder;

    private Run init(String... options) {
        return Run.of(Stream.concat(
                        Stream.of(
                                "init",
                                "--url",
                                office.url(),
                                "--username",
                                office.role(),
                                "--out",
                                folder.resolve("model.json").toString()),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void exposingNothingFailsAndLeavesTheWayFreeForASecondRun() {
        Run blind = init();

        assertThat(blind.exitCode()).isEqualTo(1);
        assertThat(blind.out())
                .contains("- note is not exposed: it has no department", "\"dept\": {\"rows\":\"all\"},");
        assertThat(blind.err()).contains("no table could be exposed", "--dept-column");

        Run told = init("--dept-column", "note.dept", "--user-column", "owner", "--open", "dept,person");

        assertThat(told.exitCode()).as(told.err()).isZero();
        assertThat(told.out()).contains("exposes 3 tables", "- seat is not exposed");
        assertThat(folder.resolve("model.lock.json")).content().contains("\"note\"");
    }
}
