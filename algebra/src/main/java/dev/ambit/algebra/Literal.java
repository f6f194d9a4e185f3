package dev.ambit.algebra;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A literal that keeps its spelling, so that the source, and not Calcite, decides its type. */
public final class Literal extends Leaf {
    public static final Literal NULL = new Literal(Notation.KEYWORD, "NULL", SourceType.UNTYPED, SqlParserPos.ZERO);

    /** How a literal is written. */
    public enum Notation {
        NUMBER,
        STRING,
        /** The digits of a bit string, after the letter that names their base. */
        BITS,
        /** TRUE, FALSE or NULL. */
        KEYWORD
    }

    private final Notation notation;
    private final String text;

    public Literal(Notation notation, String text, SourceType type, SqlParserPos position) {
        super(position, type, List.of(notation, text));
        this.notation = notation;
        this.text = text;
    }

    public static Literal of(long number) {
        return new Literal(Notation.NUMBER, Long.toString(number), SourceType.of(Family.EXACT), SqlParserPos.ZERO);
    }

    public Notation notation() {
        return notation;
    }

    /** The spelling of a number or a keyword, or the decoded value of a string. */
    public String text() {
        return text;
    }

    /** The value of an expression that is a plain whole number, zero or more. */
    public static OptionalLong count(@Nullable RexNode expression) {
        Long count = expression instanceof Literal literal && literal.notation == Notation.NUMBER
                ? Longs.tryParse(literal.text)
                : null;
        return count == null || count < 0 ? OptionalLong.empty() : OptionalLong.of(count);
    }

    @Override
    protected String computeDigest(boolean withType) {
        return notation == Notation.STRING ? "'" + text.replace("'", "''") + "'" : text;
    }
}
