package dev.ambit.cli;

import com.google.common.collect.Lists;
import dev.ambit.core.text.Printable;
import dev.ambit.rollout.Draft;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description = "Draft a model from a live database. The password is read from AMBIT_DB_PASSWORD.",
        sortOptions = false)
final class InitCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--url",
            paramLabel = "JDBC_URL",
            required = true,
            description = "jdbc:postgresql://HOST:PORT/DATABASE")
    String url = "";

    @Option(
            names = "--username",
            paramLabel = "NAME",
            required = true,
            description = "An account that can read the tables.")
    String username = "";

    @Option(
            names = "--schema",
            paramLabel = "NAME",
            description = "A schema to read; public by default. Repeat it for more.")
    List<String> schemas = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The new model, which must not exist.")
    Path out = Path.of("");

    InitCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        PrintWriter progress = new PrintWriter(terminal.err(), true);
        Draft.Outcome outcome = Draft.write(
                url,
                username,
                schemas.isEmpty() ? List.of("public") : schemas,
                out,
                System.getenv(),
                line -> progress.println(Printable.line(line)));
        terminal.print(List.of("Wrote " + out + ", which exposes " + outcome.exposed() + " tables.", "", "To review:"));
        terminal.print(Lists.transform(outcome.review(), item -> "- " + item));
        terminal.print(List.of(
                "",
                outcome.username().equals(username)
                        ? "This makes a role that can read no more than the model needs:"
                        : username + " can write, so the model connects as " + outcome.username()
                                + ". Make that role, and put its password in " + Draft.PASSWORD_VARIABLE + ":"));
        terminal.print(outcome.roleSql());
        return 0;
    }
}
