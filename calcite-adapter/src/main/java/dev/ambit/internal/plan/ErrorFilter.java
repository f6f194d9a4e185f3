package dev.ambit.internal.plan;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.write.Placeholder;
import dev.ambit.postgres.write.Written;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ServerErrorMessage;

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

    /** The error's detail is always dropped, since it may quote a whole row. */
    public AmbitException apply(String sqlState, ServerErrorMessage error) {
        boolean aboutText = sqlState.startsWith("42") || sqlState.startsWith("0A");
        boolean aboutResources = sqlState.startsWith("53") || sqlState.startsWith("57") || sqlState.startsWith("40");
        if (sqlState.equals(SqlState.FORBIDDEN)) {
            return new AmbitException(sqlState, "the model's account lacks a privilege that this query needs")
                    .withHint("Ask an administrator to check the account's grants.");
        } else if (written.isInPolicy(error.getPosition()) || isAboutPolicyValue(error.getWhere())) {
            return new AmbitException(
                            SqlState.BAD_MODEL,
                            "the row policy of " + String.join(" or ", filteredTables)
                                    + " does not fit the source or your account")
                    .withHint(
                            "In the model, its columns must have the types of the account's id, departments and attributes.");
        } else if (policyCanFail && !aboutText && !aboutResources) {
            return new AmbitException(
                            sqlState, "the query failed on a value, which is not shown since it may be hidden")
                    .withHint("Check its casts, divisions and function arguments.");
        }
        String message = requireNonNullElse(error.getMessage(), "");
        return new AmbitException(sqlState, aboutText ? withOwnNumbers(withoutGeneratedNames(message)) : message)
                .at(written.origin(error.getPosition()).orElse(null))
                .withHint(
                        TYPE_MISMATCHES.contains(sqlState) && message.contains("text") && !maskedColumns.isEmpty()
                                ? "A mask can make text of any value, and these are masked for you: "
                                        + String.join(", ", maskedColumns) + "."
                                : error.getHint() == null ? null : withoutGeneratedNames(error.getHint()));
    }

    /** The source names the parameter that it could not read, and its message quotes the value. */
    private boolean isAboutPolicyValue(@Nullable String context) {
        Matcher parameter = PARAMETER.matcher(requireNonNullElse(context, ""));
        int number = parameter.find() ? Integer.parseInt(parameter.group(1)) : 0;
        return number >= 1
                && number <= written.placeholders().size()
                && !(written.placeholders().get(number - 1) instanceof Placeholder.Parameter);
    }

    /** The source counts the policy's parameters too. */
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
