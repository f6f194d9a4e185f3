package dev.ambit.cli;

import dev.ambit.core.audit.AuditFilter;
import dev.ambit.core.audit.AuditSearch;
import dev.ambit.core.audit.Outcome;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "search",
        description = "Print the records that meet all the options, as JSON Lines with one line for each query.",
        sortOptions = false)
final class AuditSearchCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    AuditCommand.Choice choice = new AuditCommand.Choice();

    @Option(names = "--user", paramLabel = "NAME", description = "Asked by this user or service account.")
    @Nullable
    String user;

    @Option(names = "--tenant", paramLabel = "ID", description = "Asked in this tenant.")
    @Nullable
    String tenant;

    @Option(names = "--table", paramLabel = "TABLE", description = "Reads this table, as the model names it.")
    @Nullable
    String table;

    @Option(
            names = "--column",
            paramLabel = "TABLE.COLUMN",
            converter = QualifiedColumn.class,
            description = "Shows or uses this column.")
    @Nullable
    String column;

    @Option(names = "--clear", description = "Reads a protected column clear: that of --column, if it is given.")
    boolean clear;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = Moment.class,
            description =
                    "From this time on: 2027-01-31, 2027-01-31T09:00+08:00, or an age such as 30m, 12h or 7d. Without an offset it is UTC.")
    @Nullable
    Instant since;

    @Option(names = "--until", paramLabel = "TIME", converter = Moment.class, description = "Before this time.")
    @Nullable
    Instant until;

    @Option(names = "--outcome", paramLabel = "OUTCOME", description = "ok, refused, failed, abandoned or described.")
    @Nullable
    Outcome outcome;

    AuditSearchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        long found = AuditSearch.run(
                choice.files(choice.settings()),
                new AuditFilter(user, tenant, table, column, clear, since, until, outcome),
                json -> terminal.out().append(Printable.line(json)).append('\n'));
        terminal.out().flush();
        if (found == 0) {
            terminal.err()
                    .append("No record matches. Tables and columns go by their names in the model.\n")
                    .flush();
        }
        return 0;
    }

    static final class QualifiedColumn implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (!text.matches(".+\\..+")) {
                throw new CommandLine.TypeConversionException("write it as table.column");
            }
            return text;
        }
    }

    static final class Moment implements CommandLine.ITypeConverter<Instant> {
        private static final DateTimeFormatter FORM = new DateTimeFormatterBuilder()
                .append(DateTimeFormatter.ISO_LOCAL_DATE)
                .optionalStart()
                .appendLiteral('T')
                .append(DateTimeFormatter.ISO_LOCAL_TIME)
                .optionalStart()
                .appendOffsetId()
                .optionalEnd()
                .optionalEnd()
                .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
                .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
                .toFormatter(Locale.ROOT);

        @Override
        public Instant convert(String text) {
            try {
                return text.matches("\\d{1,6}[smhd]")
                        ? Instant.now().minus(Duration.parse((text.endsWith("d") ? "P" : "PT") + text))
                        : OffsetDateTime.parse(text.replace(' ', 'T'), FORM).toInstant();
            } catch (DateTimeParseException e) {
                throw new CommandLine.TypeConversionException(
                        "write a date, a time such as 2027-01-31T09:00+08:00, or an age such as 12h");
            }
        }
    }
}
