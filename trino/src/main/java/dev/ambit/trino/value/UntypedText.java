package dev.ambit.trino.value;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.Argument;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of a policy's or the directory's values, which takes the type of what stands beside it. It is one value, or a {@link #list}. */
record UntypedText(@Nullable String text) implements Argument {
    /** Stands around each element of a list. No value that a caller or a claim gives can hold it. */
    private static final String BORDER = "\0";

    static String list(Collection<String> elements) {
        if (elements.stream().anyMatch(element -> element.contains(BORDER))) {
            throw new AmbitException(SqlState.BAD_MODEL, "a role, a department or an attribute holds a NUL character");
        }
        return elements.stream().map(element -> element + BORDER).collect(joining("", BORDER, ""));
    }

    boolean isList() {
        return text != null && text.startsWith(BORDER);
    }

    /** One value stands for a list of itself. */
    List<String> elements() {
        if (text == null || text.equals(BORDER)) {
            return List.of();
        }
        return isList() ? Splitter.on(BORDER).splitToList(text.substring(1, text.length() - 1)) : List.of(text);
    }

    /** Where no {@link ValueMarks mark} gives the type, Trino is asked for it, which takes two more round trips. */
    @Override
    public void bind(PreparedStatement statement, int index) throws SQLException {
        int type = text == null ? Types.NULL : statement.getParameterMetaData().getParameterType(index);
        if (text == null || type == Types.NULL || type == Types.JAVA_OBJECT || type == Types.CHAR) {
            statement.setString(index, text);
            return;
        }
        try {
            statement.setObject(index, text, type);
        } catch (SQLException e) {
            throw new ValueMarks.ValueMisfit(0);
        }
    }
}
