package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** An expression without operands that carries a value of its own, which Calcite's literals cannot hold. */
abstract class Leaf extends RexCall {
    private static final SqlOperator LEAF = new SqlSpecialOperator("LEAF", SqlKind.OTHER);

    private final Object identity;

    Leaf(SqlParserPos position, RelDataType type, Object identity) {
        super(position, type, LEAF, List.of());
        this.identity = identity;
    }

    @Override
    public final RexCall clone(RelDataType type, List<RexNode> operands) {
        return this;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Leaf leaf && identity.equals(leaf.identity);
    }

    @Override
    public final int hashCode() {
        return identity.hashCode();
    }
}
