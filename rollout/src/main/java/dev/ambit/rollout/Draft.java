package dev.ambit.rollout;

import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.SourceModel;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.SourceKind;
import dev.ambit.source.SourceKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Drafts a model from a live database. What it is unsure of stays out of the model, and goes into the review. */
public final class Draft {
    public static final String PASSWORD_VARIABLE = "AMBIT_DB_PASSWORD";

    /** Stands in a suggested entry for a role that the user must choose. As it is, it shows the table to nobody. */
    public static final String SOME_ROLE = "ROLE";

    /** A table that is not in the model. {@code entry} is what would expose it, as a JSON member on one line. */
    public record LeftOut(String table, String why, String entry) {}

    /** If nothing is {@code exposed}, no file was written. {@code review} and {@code roleSql} have an item to a line. */
    public record Outcome(
            int exposed, List<String> review, List<LeftOut> leftOut, List<String> roleSql, String username) {}

    private Draft() {}

    /** Writes the model and its lock file, unless no table can be exposed. */
    public static Outcome write(DraftRequest request, Map<String, String> environment, Consumer<String> progress)
            throws IOException {
        Path out = request.out();
        requireNew(out);
        Path lock = ModelDocument.companion(out, "lock");
        requireNew(lock);
        SourceKind kind = kindOf(request.url());
        String schema = request.schemas().stream()
                .findFirst()
                .map(written -> kind.schemaNamed(request.url(), written))
                .or(() -> kind.defaultSchema(request.url()))
                .orElseThrow(() -> new AmbitException(SqlState.BAD_ARGUMENT, "--url names no database or schema")
                        .withHint("Write " + kind.urlForm() + ", or name one with --schema."));
        SourceModel account = new SourceModel(
                kind, request.url(), request.username(), environment.get(PASSWORD_VARIABLE), schema, 1, true);
        DraftRun.Drafted drafted =
                account.connect().inspect(source -> new DraftRun(source, account, request, progress).run(out));
        if (!drafted.exposed().isEmpty()) {
            Files.writeString(
                    out,
                    drafted.model().toPrettyString().replace("\" : ", "\": ") + "\n",
                    StandardOpenOption.CREATE_NEW);
            new LockFile(lock).write(drafted.exposed());
        }
        return drafted.outcome();
    }

    private static void requireNew(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new AmbitException(SqlState.IO_ERROR, file + " exists, and init overwrites nothing");
        } else if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw new AmbitException(SqlState.IO_ERROR, file + " is not in a folder that exists");
        }
    }

    private static SourceKind kindOf(String url) {
        SourceKind kind = SourceKinds.ofUrl(url).orElse(null);
        if (kind == null || kind.holdsPassword(url)) {
            throw new AmbitException(
                            SqlState.BAD_ARGUMENT,
                            kind == null
                                    ? "--url is not a " + SourceKinds.names() + " JDBC URL"
                                    : "--url holds a password, which would be written into the model")
                    .withHint(
                            "Write " + SourceKinds.urlForms() + ", and put the password in " + PASSWORD_VARIABLE + ".");
        }
        return kind;
    }
}
