package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code ambit} command. It exits with 1 for a refusal or failure, and with 2 for a mistake in its options. */
@Command(
        name = "ambit",
        description = "The database's own answer, on only what the caller may see.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Ambit " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    private Main() {}

    public static void main(String[] arguments) {
        // pgJDBC logs to the terminal by default, URLs included.
        LogManager.getLogManager().reset();
        System.exit(run(new Terminal(System.in, utf8(FileDescriptor.out), utf8(FileDescriptor.err)), arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        PrintWriter help = new PrintWriter(terminal.out());
        PrintWriter errors = new PrintWriter(terminal.err());
        try {
            return new CommandLine(new Main())
                    .addSubcommand(new DemoCommand(terminal))
                    .addSubcommand(new QueryCommand(terminal))
                    .addSubcommand(new ExplainCommand(terminal))
                    .addSubcommand(new AskCommand(terminal))
                    .addSubcommand(new EvalCommand(terminal))
                    .addSubcommand(new McpCommand(terminal))
                    .addSubcommand(new InitCommand(terminal))
                    .addSubcommand(new ImportCommand(terminal))
                    .addSubcommand(new CheckCommand(terminal))
                    .addSubcommand(new AccessCommand(terminal))
                    .addSubcommand(AuditCommand.withSubcommands(terminal))
                    .addSubcommand(new RollupsCommand(terminal))
                    .addSubcommand(new ServeCommand(terminal))
                    .addSubcommand(new HashPasswordCommand(terminal))
                    .setOut(help)
                    .setErr(errors)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionExceptionHandler((failure, command, parsed) -> {
                        help.flush();
                        errors.print(ErrorReport.of(failure));
                        return 1;
                    })
                    .execute(withCommentedSqlLast(List.of(arguments)));
        } finally {
            help.flush();
            errors.flush();
        }
    }

    /** SQL that opens with a {@code --} comment looks like an option, unless it stands after a bare {@code --}. */
    private static String[] withCommentedSqlLast(List<String> arguments) {
        Map<Boolean, List<String>> isSql = arguments.stream()
                .collect(Collectors.partitioningBy(argument -> argument.startsWith("--") && argument.contains("\n")));
        List<String> commented = isSql.getOrDefault(true, List.of());
        if (commented.isEmpty() || arguments.contains("--")) {
            return arguments.toArray(String[]::new);
        }
        return Stream.of(isSql.getOrDefault(false, List.of()), List.of("--"), commented)
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    private static Writer utf8(FileDescriptor stream) {
        return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
    }
}
