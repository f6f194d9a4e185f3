package dev.ambit.cli;

import com.google.common.collect.Lists;
import dev.ambit.core.text.Printable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.rollout.Draft;
import dev.ambit.rollout.DraftRequest;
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
            description =
                    "jdbc:postgresql://HOST:PORT/DATABASE, the same with jdbc:mysql:, or jdbc:trino://HOST:PORT/CATALOG/SCHEMA")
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
            description = "A schema to read; by default public, or on MySQL and Trino the URL's. Repeat it for more.")
    List<String> schemas = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The new model, which must not exist.")
    Path out = Path.of("");

    @Option(
            names = "--dept-column",
            paramLabel = "[TABLE.]COLUMN",
            split = ",",
            description = "A column that holds a row's department.")
    List<String> deptColumns = new ArrayList<>();

    @Option(
            names = "--user-column",
            paramLabel = "[TABLE.]COLUMN",
            split = ",",
            description = "A column that holds the id of a row's owner.")
    List<String> userColumns = new ArrayList<>();

    @Option(
            names = "--tenant-column",
            paramLabel = "[TABLE.]COLUMN",
            split = ",",
            description = "A column that holds a row's tenant; tenant_id by default.")
    List<String> tenantColumns = new ArrayList<>();

    @Option(
            names = "--open",
            paramLabel = "TABLE",
            split = ",",
            description = "A table that all callers may read, within their own tenant.")
    List<String> openTables = new ArrayList<>();

    InitCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        PrintWriter progress = new PrintWriter(terminal.err(), true);
        DraftRequest request =
                new DraftRequest(url, username, schemas, out, deptColumns, userColumns, tenantColumns, openTables);
        Draft.Outcome outcome = Draft.write(request, System.getenv(), line -> progress.println(Printable.line(line)));
        if (outcome.exposed() == 0) {
            terminal.print(List.of("Left out, each with a suggested entry:"));
            print(outcome.leftOut());
            throw new AmbitException(SqlState.BAD_ARGUMENT, "no table could be exposed, so " + out + " was not written")
                    .withHint(
                            "Say what decides who sees a row with --dept-column, --user-column or --tenant-column, or name tables for everybody with --open.");
        }
        terminal.print(List.of(
                "Wrote " + out + ", which exposes " + outcome.exposed() + " tables.",
                "Its lock file hides any other column until check --accept.",
                "",
                "To review:"));
        terminal.print(Lists.transform(outcome.review(), item -> "- " + item));
        if (!outcome.leftOut().isEmpty()) {
            terminal.print(List.of(
                    "",
                    "Left out. To expose one, put its entry under \"tables\", with a role of yours for any "
                            + Draft.SOME_ROLE + ", and run check --accept:"));
            print(outcome.leftOut());
        }
        terminal.print(List.of(
                "",
                outcome.username().equals(username)
                        ? "This makes an account that can read no more than the model needs:"
                        : username + " can write, so the model connects as " + outcome.username()
                                + ". Make that account, and put its password in " + Draft.PASSWORD_VARIABLE + ":"));
        terminal.print(outcome.roleSql());
        return 0;
    }

    private void print(List<Draft.LeftOut> tables) throws IOException {
        for (Draft.LeftOut table : tables) {
            terminal.print(
                    List.of("- " + table.table() + " is not exposed: " + table.why(), "    " + table.entry() + ","));
        }
    }
}
