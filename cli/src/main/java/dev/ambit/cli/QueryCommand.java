package dev.ambit.cli;

import dev.ambit.Result;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "query", description = "Run one query as a user.", sortOptions = false)
final class QueryCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    QueryOptions question = new QueryOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv, json or markdown.")
    Format format = Format.TABLE;

    QueryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        question.put(terminal, (ambit, user, sql) -> {
            try (Result result = format == Format.TABLE ? ambit.preview(user, sql) : ambit.query(user, sql)) {
                format.write(result, terminal.out());
                terminal.out().flush();
                writeNotices(result.notices(), terminal.err());
            }
        });
        return 0;
    }

    static void writeNotices(List<String> notices, Writer out) throws IOException {
        for (String notice : notices) {
            out.write("notice: " + Printable.line(notice) + "\n");
        }
    }
}
