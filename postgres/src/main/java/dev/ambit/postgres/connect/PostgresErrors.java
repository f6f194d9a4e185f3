package dev.ambit.postgres.connect;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Reads pgJDBC's errors. */
public final class PostgresErrors implements ErrorReader {
    public static final ErrorReader INSTANCE = new PostgresErrors();

    /** The source names the parameter that it could not read in the error's context. */
    private static final Pattern PARAMETER = Pattern.compile("\\$([0-9]{1,5})\\b");

    private PostgresErrors() {}

    @Override
    public Optional<Complaint> complaint(SQLException e) {
        ServerErrorMessage server = serverMessage(e);
        String state = SourceErrors.stateOf(e);
        if (server == null || SourceErrors.isAboutConnection(state)) {
            return Optional.empty();
        }
        Matcher parameter = PARAMETER.matcher(requireNonNullElse(server.getWhere(), ""));
        return Optional.of(new Complaint(
                state,
                requireNonNullElse(server.getMessage(), ""),
                server.getHint(),
                server.getPosition(),
                parameter.find() ? Integer.parseInt(parameter.group(1)) : 0));
    }

    /** By Ambit, or by the driver at a limit that its URL sets. */
    @Override
    public boolean isTooLarge(SQLException e) {
        return SourceErrors.stateOf(e).equals(ReplyFilter.TOO_LARGE)
                || (serverMessage(e) == null
                        && (SourceErrors.stateOf(e).equals("53200")
                                || String.valueOf(e.getMessage()).contains("maxResultBuffer")));
    }

    private static @Nullable ServerErrorMessage serverMessage(SQLException e) {
        return e instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
    }
}
