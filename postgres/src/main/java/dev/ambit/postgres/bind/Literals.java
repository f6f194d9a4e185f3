package dev.ambit.postgres.bind;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.sql.syntax.Expr;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Gives a literal the type that PostgreSQL will give it. */
final class Literals {
    private static final SourceType INT4 = BuiltInTypes.named("int4");
    private static final Pattern SHORT_DECIMAL = Pattern.compile("-?[0-9]{0,30}\\.[0-9]{0,30}");

    private Literals() {}

    static Literal bind(Expr.Constant constant) {
        String text = constant.text();
        SourceType type = switch (constant.notation()) {
            case NUMBER -> numberType(text);
            case STRING -> SourceType.QUOTED;
            case BITS -> SourceType.UNKNOWN;
            case KEYWORD -> text.equals("NULL") ? SourceType.UNTYPED : SourceType.BOOLEAN;
        };
        Position position = constant.position();
        return new Literal(constant.notation(), text, type, new SqlParserPos(position.line(), position.column()));
    }

    private static SourceType numberType(String text) {
        if (Ints.tryParse(text) != null) {
            return INT4;
        } else if (Longs.tryParse(text) != null) {
            return BuiltInTypes.named("int8");
        }
        return SHORT_DECIMAL.matcher(text).matches() ? BuiltInTypes.numeric(60, 30) : SourceType.of(Family.NUMERIC);
    }
}
