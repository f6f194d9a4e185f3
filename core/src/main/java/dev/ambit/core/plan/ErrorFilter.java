package dev.ambit.core.plan;

import com.google.common.collect.Iterables;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.SourceErrors;
import dev.ambit.sql.write.Placeholder;
import dev.ambit.sql.write.Written;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the source's error about a plan fit for the caller: in terms of their own SQL, and silent on the policy. */
public final class ErrorFilter {
    private static final Pattern GENERATED_NAME =
            Pattern.compile("\"[tw][0-9]+(\\.c[0-9]+)?\"|\\bt[0-9]+\\.(c[0-9]+\\b)?");
    private static final Pattern PARAMETER = Pattern.compile("\\$([0-9]{1,5})\\b");

    private static final Set<String> TYPE_MISMATCHES = Set.of(SqlState.UNKNOWN_FUNCTION, "42804");

    private final Written written;
    private final List<String> filteredTables;
    private final List<String> maskedColumns;
    private final boolean policyCanFail;

    ErrorFilter(Written written, List<String> filteredTables, List<String> maskedColumns, boolean policyCanFail) {
        this.maskedColumns = maskedColumns;
        this.filteredTables = filteredTables;
        this.written = written;
        this.policyCanFail = policyCanFail;
    }

    /** Any error from running the plan. */
    public AmbitException apply(SQLException e, ErrorReader errors) {
        if (errors.isTooLarge(e)) {
            return new AmbitException(SqlState.SIZE_LIMIT, "the result's rows are too large to hold in memory")
                    .withHint("Select fewer rows, or shorten large values with left().");
        }
        Optional<ErrorReader.Complaint> complaint = errors.complaint(e);
        String state = SourceErrors.stateOf(e);
        if (complaint.isPresent()) {
            return apply(complaint.get());
        } else if (state.startsWith("22") || state.startsWith("07")) {
            // The driver could not send one of the caller's own values.
            return new AmbitException(state, String.valueOf(e.getMessage()));
        }
        return SourceErrors.unavailable("the source", e);
    }

    private AmbitException apply(ErrorReader.Complaint error) {
        String sqlState = error.sqlState();
        boolean aboutText = sqlState.startsWith("42") || sqlState.startsWith("0A");
        boolean aboutResources = sqlState.startsWith("53") || sqlState.startsWith("57") || sqlState.startsWith("40");
        if (sqlState.equals(SqlState.FORBIDDEN)) {
            return new AmbitException(sqlState, "the model's account lacks a privilege that this query needs")
                    .withHint("Ask an administrator to check the account's grants.");
        } else if (placeholder(error.parameter()) instanceof Placeholder.Value use
                && use.value().source() == PolicyValue.Source.SOUGHT) {
            return new AmbitException(sqlState, "the value in MATCHES is not of its column's type");
        } else if (written.isInPolicy(error.position()) || isAboutPolicyValue(error.parameter())) {
            return new AmbitException(
                            SqlState.BAD_MODEL,
                            (filteredTables.isEmpty()
                                            ? "a policy"
                                            : "the row policy of " + String.join(" or ", filteredTables))
                                    + " does not fit the source or your account")
                    .withHint(
                            "In the model, its columns must have the types of the account's id, departments and attributes.");
        } else if (policyCanFail && !aboutText && !aboutResources) {
            return new AmbitException(
                            sqlState, "the query failed on a value, which is not shown since it may be hidden")
                    .withHint("Check its casts, divisions and function arguments.");
        }
        String message = error.message();
        return new AmbitException(sqlState, aboutText ? withOwnNumbers(withoutGeneratedNames(message)) : message)
                .at(written.origin(error.position()).orElse(null))
                .withHint(
                        TYPE_MISMATCHES.contains(sqlState)
                                        && (message.contains("text") || message.contains("varchar"))
                                        && !maskedColumns.isEmpty()
                                ? "A mask can make text of any value, and these are masked for you: "
                                        + String.join(", ", maskedColumns) + "."
                                : error.hint() == null ? null : withoutGeneratedNames(error.hint()));
    }

    /** The source's message would quote the value that it could not read. */
    private boolean isAboutPolicyValue(int number) {
        Placeholder placeholder = placeholder(number);
        return placeholder != null && !(placeholder instanceof Placeholder.Parameter);
    }

    private @Nullable Placeholder placeholder(int number) {
        return number < 1 ? null : Iterables.get(written.placeholders(), number - 1, null);
    }

    /**
     * Renumbers the parameters in a message as the caller numbers them. The source counts the policy's parameters too.
     */
    private String withOwnNumbers(String message) {
        return PARAMETER
                .matcher(message)
                .replaceAll(sent -> "\\$"
                        + (Iterables.get(written.placeholders(), Math.max(0, Integer.parseInt(sent.group(1)) - 1), null)
                                        instanceof Placeholder.Parameter own
                                ? own.number()
                                : sent.group(1)));
    }

    private static String withoutGeneratedNames(String text) {
        return GENERATED_NAME.matcher(text).replaceAll("").replaceAll("  +", " ");
    }
}
