package dev.ambit.sql.template;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A function, an operator or any other construct, as the text that stands around its operands. Calcite knows nothing of
 * it but its {@link Trait}s, and so never folds, coerces or rewrites it.
 *
 * <p>A window call is one too, with its keys and offsets as operands: {@link RexOver} has no {@code FILTER} and no
 * {@code GROUPS}.
 */
public final class SqlTemplate extends SqlSpecialOperator implements Trait.Declared {
    /** The name of the template that makes a row of a table's columns. */
    public static final String WHOLE_ROW = "WHOLE ROW";

    private final List<String> pieces;
    private final Set<Trait> traits;
    private final Map<Integer, Integer> copies;

    private SqlTemplate(String name, List<String> pieces, Set<Trait> traits, Map<Integer, Integer> copies) {
        super(name, SqlKind.OTHER);
        this.pieces = pieces;
        this.traits = traits;
        this.copies = copies;
    }

    /** Starts a template; the name is what a plan shows. */
    public static Builder named(String name) {
        return new Builder(name);
    }

    public static boolean isNamed(RexNode expression, String name) {
        return expression instanceof RexCall call
                && call.getOperator() instanceof SqlTemplate template
                && template.isName(name, true);
    }

    /** The text before the first operand, between each two, and after the last. */
    public List<String> pieces() {
        return pieces;
    }

    /** How often the source repeats an operand when it spells the construct out, as it does for {@code BETWEEN}. */
    public int copiesOf(int operand) {
        return copies.isEmpty() ? 1 : copies.getOrDefault(operand, 1);
    }

    @Override
    public Set<Trait> traits() {
        return traits;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SqlTemplate template && pieces.equals(template.pieces);
    }

    @Override
    public int hashCode() {
        return pieces.hashCode();
    }

    /** Takes text and operands in the order in which they are written. */
    public static final class Builder {
        private final String name;
        private final List<String> pieces = new ArrayList<>(List.of(""));
        private final List<RexNode> operands = new ArrayList<>();
        private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

        private Map<Integer, Integer> copies = Map.of();

        private Builder(String name) {
            this.name = name;
        }

        /** Adds text, which must be the binder's own, from the allowlist, or quoted. */
        public Builder text(String text) {
            int last = pieces.size() - 1;
            pieces.set(last, pieces.get(last).isEmpty() ? text : pieces.get(last) + text);
            return this;
        }

        public Builder operand(RexNode operand) {
            operands.add(operand);
            pieces.add("");
            return this;
        }

        /** Adds an operand that the source will repeat. */
        public Builder operand(RexNode operand, int times) {
            copies = new HashMap<>(copies);
            copies.put(operands.size(), times);
            return operand(operand);
        }

        /** Adds operands between commas. */
        public Builder operands(List<RexNode> list) {
            for (int i = 0; i < list.size(); i++) {
                text(i == 0 ? "" : ", ").operand(list.get(i));
            }
            return this;
        }

        /** Adds operands, and the text before, between and after them. */
        public Builder between(List<String> texts, List<RexNode> list) {
            for (int i = 0; i < list.size(); i++) {
                text(texts.get(i)).operand(list.get(i));
            }
            return text(texts.get(list.size()));
        }

        /** Those that have been added so far. */
        public List<RexNode> operands() {
            return List.copyOf(operands);
        }

        public Builder traits(Set<Trait> all) {
            traits.addAll(all);
            return this;
        }

        public Builder trait(Trait trait) {
            return trait(trait, true);
        }

        public Builder trait(Trait trait, boolean applies) {
            if (applies) {
                traits.add(trait);
            }
            return this;
        }

        public RexNode build(SourceType type, Position position) {
            SqlParserPos place = new SqlParserPos(position.line(), position.column());
            return Algebra.call(place, type, new SqlTemplate(name, pieces, traits, copies), operands);
        }
    }
}
