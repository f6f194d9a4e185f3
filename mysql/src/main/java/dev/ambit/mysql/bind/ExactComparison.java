package dev.ambit.mysql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;

/**
 * Compares a value with one of the caller's, or with a list of them, exactly: in type, case and trailing space. MySQL's own {@code =}
 * finds the tenant {@code 'acme'} equal to {@code 'ACME '}.
 */
public final class ExactComparison {
    /** What the value is compared with. */
    public enum Form {
        ONE,
        LIST
    }

    private static final class Exactly extends SqlSpecialOperator implements Trait.Declared {
        private final Form form;

        Exactly(Form form) {
            super("EXACTLY " + form, SqlKind.OTHER);
            this.form = form;
        }

        @Override
        public Set<Trait> traits() {
            return form == Form.ONE ? Sets.union(Verdicts.SAFE, Set.of(Trait.EQUALITY)) : Verdicts.SAFE;
        }
    }

    private static final Map<Form, SqlOperator> OPERATORS = Maps.toMap(List.of(Form.values()), Exactly::new);

    private ExactComparison() {}

    static RexNode of(RexNode value, Form form, RexNode given) {
        return Algebra.call(SourceType.BOOLEAN, requireNonNull(OPERATORS.get(form)), List.of(value, given));
    }

    /** Empty unless the call is such a comparison, or the policy's own test for one of the caller's departments. */
    public static Optional<Form> formOf(RexCall call) {
        return Operators.isCall(call, Operators.MEMBER)
                ? Optional.of(Form.LIST)
                : Stream.of(Form.values())
                        .filter(form -> Operators.isCall(call, requireNonNull(OPERATORS.get(form))))
                        .findFirst();
    }
}
