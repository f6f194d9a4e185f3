package dev.ambit.cli;

import dev.ambit.Ambit;
import dev.ambit.MetricQuery;
import dev.ambit.Result;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "query", description = "Run one query, or ask for metrics, as a user.", sortOptions = false)
final class QueryCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    QueryOptions question = new QueryOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv, json or markdown.")
    Format format = Format.TABLE;

    @ArgGroup(exclusive = false, heading = "%nMetrics, in place of SQL:%n")
    @Nullable
    MetricOptions metrics;

    QueryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        boolean previews = format == Format.TABLE;
        MetricOptions asked = metrics;
        if (asked == null) {
            question.put(
                    terminal,
                    (ambit, user, sql) -> write(previews ? ambit.preview(user, sql) : ambit.query(user, sql), false));
            return 0;
        }
        question.refuseSql();
        MetricQuery query = asked.query();
        String user = question.asking.user;
        try (ModelChoice.Chosen model = question.asking.model();
                Ambit ambit = QueryOptions.open(model.file())) {
            write(previews ? ambit.previewMetrics(user, query) : ambit.queryMetrics(user, query), asked.showsSql);
        }
        return 0;
    }

    private void write(Result result, boolean withSql) throws IOException {
        try (result) {
            format.write(result, terminal.out());
            terminal.out().flush();
            writeNotices(result.notices(), terminal.err());
            for (String path : result.paths()) {
                terminal.err().write("path: " + Printable.line(path) + "\n");
            }
            if (withSql) {
                terminal.err().write(Printable.lines(result.sql()) + "\n");
            }
        }
    }

    static void writeNotices(List<String> notices, Writer out) throws IOException {
        for (String notice : notices) {
            out.write("notice: " + Printable.line(notice) + "\n");
        }
    }
}
