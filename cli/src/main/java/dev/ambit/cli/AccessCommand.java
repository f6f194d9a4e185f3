package dev.ambit.cli;

import static java.util.Objects.requireNonNull;

import dev.ambit.core.Engine;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.rollout.AccessReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "access",
        description = "Show what a user can see and why, or who gains or loses what by a change of model.",
        sortOptions = false)
final class AccessCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    @Nullable
    CommandSpec command;

    @ArgGroup(multiplicity = "1")
    @Nullable
    ModelChoice choice;

    @Option(
            names = "--as",
            paramLabel = "USER",
            description = "Whose access; it can be repeated. With --against, everybody's by default.")
    List<String> users = new ArrayList<>();

    @Option(names = "--against", paramLabel = "OLD", description = "The model before the change.")
    @Nullable
    Path old;

    AccessCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (old == null && users.isEmpty()) {
            throw new ParameterException(requireNonNull(command).commandLine(), "Give --as, --against or both");
        }
        try (ModelChoice.Chosen chosen = requireNonNull(choice).choose();
                Engine engine = Asking.open(ModelDocument.read(chosen.file(), System.getenv()))) {
            terminal.print(
                    old == null
                            ? users.stream()
                                    .flatMap(user -> AccessReport.of(engine, user).stream())
                                    .toList()
                            : changes(old, engine));
        }
        return 0;
    }

    private List<String> changes(Path oldFile, Engine after) {
        try (Engine before = Asking.open(readOld(oldFile, after))) {
            boolean canList = Stream.of(before, after)
                            .anyMatch(engine -> engine.model().directory().users() != null)
                    || after.model().directory().account() == null;
            if (users.isEmpty() && !canList) {
                throw new AmbitException(SqlState.BAD_MODEL, "the directory cannot list its users")
                        .withHint("Add the query directory.users, or name some with --as.");
            }
            Collection<String> all = users.isEmpty()
                    ? new TreeSet<>(
                            Stream.concat(before.users().usernames().stream(), after.users().usernames().stream())
                                    .toList())
                    : users;
            users.forEach(user -> AccessReport.requireKnown(before, after, user));
            List<String> changes = AccessReport.changes(before, after, all);
            return changes.isEmpty()
                    ? List.of("Nothing changes for "
                            + (all.size() == 1 ? all.iterator().next() : "these " + all.size() + " users") + ".")
                    : changes;
        }
    }

    /** A copy of a model often has no lock file of its own. Today's lock then stands in, so that only the rules are compared. */
    private static ModelDocument readOld(Path file, Engine after) {
        if (Files.exists(ModelDocument.companion(file, "lock"))) {
            return ModelDocument.read(file, System.getenv());
        }
        ModelDocument old = ModelDocument.readUnlocked(file, System.getenv());
        return new ModelDocument(
                file, old.json(), old.environment(), after.model().policy().lock());
    }
}
