package dev.ambit.calcite;

import dev.ambit.core.Answer;
import dev.ambit.error.AmbitException;
import dev.ambit.source.value.ValueCodec;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** Streams a query's rows in Calcite's form. The query starts at the first row that is asked for. */
final class AnswerEnumerator implements Enumerator<@Nullable Object[]> {
    private final Supplier<Answer> query;
    private final List<CalciteType> types;
    private final ValueCodec codec;
    private @Nullable Answer answer;
    private @Nullable Object[] current = {};

    AnswerEnumerator(Supplier<Answer> query, List<CalciteType> types, ValueCodec codec) {
        this.codec = codec;
        this.query = query;
        this.types = types;
    }

    @Override
    public boolean moveNext() {
        if (answer == null) {
            answer = query.get();
        }
        if (!answer.next()) {
            return false;
        }
        current = new Object[types.size()];
        for (int i = 0; i < current.length; i++) {
            try {
                current[i] = types.get(i).read(codec, answer.row(), i + 1);
            } catch (SQLException | ArithmeticException e) {
                String label = answer.columns().get(i).label();
                throw new AmbitException("22003", "Calcite cannot hold a value of the column \"" + label + "\"", e);
            }
        }
        return true;
    }

    @Override
    public @Nullable Object[] current() {
        return current;
    }

    @Override
    public void reset() {
        close();
    }

    @Override
    public void close() {
        if (answer != null) {
            answer.close();
            answer = null;
        }
    }
}
