package dev.ambit.postgres.write;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Trait;
import dev.ambit.postgres.write.SuppliedScan.KeyColumn;
import dev.ambit.sql.template.SqlTemplate;
import dev.ambit.sql.write.Item;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the rows of a supplied catalog table that a query's conditions would discard anyway, so that fewer are
 * sent. With {@code c.relname = 't' AND a.attrelid = c.oid}, only the columns of {@code t} are. The conditions stay in
 * the SQL, so to keep too many rows does no harm.
 *
 * <p>Two things keep it from leaving out too many. A column is recognised by its {@link Item}, which a limit, a window
 * or a grouping replaces, so no condition above one of those counts. And each condition that counts discards NULL too,
 * so a row that an outer join pads, because its partner was left out, is discarded just as the real pair would have
 * been.
 */
final class Narrowing {
    /** The {@code target} needs only the values that the {@code source} has. */
    private record Match(KeyColumn source, KeyColumn target) {}

    private static final Pattern OID = Pattern.compile("0|[1-9][0-9]{0,8}");

    /** As psql looks for a name, or for the beginning of one. */
    private static final Pattern ANCHORED_NAME = Pattern.compile("\\^\\(([\\p{L}\\p{N}_ -]+)(\\.\\*)?\\)\\$");

    private final IdentityHashMap<Item, KeyColumn> keys = new IdentityHashMap<>();
    private final ListMultimap<SuppliedScan, Match> matches = ArrayListMultimap.create();

    /** In the order in which they were first narrowed. */
    private final List<SuppliedScan> narrowed = new ArrayList<>();

    private int followed;

    void add(Item column, KeyColumn key) {
        keys.put(column, key);
    }

    /**
     * Notes a filter's or a join's condition.
     *
     * @param columns gives the column that an expression is, in this query or one around it; else null
     * @param discards tells of which of the input's columns the condition discards rows
     */
    void note(RexNode condition, Function<RexNode, @Nullable Item> columns, Predicate<Integer> discards) {
        if (keys.isEmpty()) {
            return;
        }
        for (RexNode conjunct : Algebra.conjuncts(condition)) {
            List<RexNode> operands = conjunct instanceof RexCall call ? call.getOperands() : List.of();
            int sides = Trait.EQUALITY.of(conjunct) ? 2 : Math.min(1, operands.size());
            for (int side = 0; side < sides; side++) {
                KeyColumn key = operands.get(side) instanceof RexInputRef column && discards.test(column.getIndex())
                        ? keys.get(columns.apply(column))
                        : null;
                if (key != null) {
                    List<RexNode> others = new ArrayList<>(operands);
                    others.remove(side);
                    narrow(key, conjunct, others, columns);
                }
            }
        }
    }

    /** Carries what is known across the equalities, once every condition has been noted. */
    void finish() {
        while (followed < narrowed.size()) {
            for (Match match : matches.get(narrowed.get(followed++))) {
                Set<String> values = match.source().values();
                if (values != null) {
                    require(match.target(), values::contains);
                }
            }
        }
    }

    /** Gives the values that an expression can have, or null, once every condition has been noted. */
    Values valuesOf(RexNode value, Function<RexNode, @Nullable Item> columns) {
        KeyColumn key = keys.get(columns.apply(value));
        String constant = text(value);
        return () -> {
            finish();
            if (key != null) {
                return key.values();
            }
            return value.equals(Literal.NULL) ? Set.of() : constant == null ? null : Set.of(constant);
        };
    }

    /** See {@link #valuesOf}. */
    interface Values {
        @Nullable
        Set<String> get();
    }

    private void narrow(
            KeyColumn key, RexNode conjunct, List<RexNode> others, Function<RexNode, @Nullable Item> columns) {
        KeyColumn source = Trait.EQUALITY.of(conjunct) ? keys.get(columns.apply(others.get(0))) : null;
        if (source != null && source.isOid() == key.isOid()) {
            matches.put(source.scan(), new Match(source, key));
        } else if (Trait.EQUALITY.of(conjunct) || SqlTemplate.isNamed(conjunct, "IN")) {
            Set<String> values = new HashSet<>();
            for (RexNode other : others) {
                String value = text(other);
                if (value == null || (key.isOid() && !OID.matcher(value).matches())) {
                    return;
                }
                values.add(value);
            }
            require(key, values::contains);
        } else if (others.size() == 1 && !key.isOid()) {
            String pattern = text(others.get(0));
            Matcher name = ANCHORED_NAME.matcher(pattern == null ? "" : pattern);
            if (SqlTemplate.isNamed(conjunct, "~") && name.matches()) {
                String start = name.group(1);
                require(key, name.group(2) == null ? start::equals : value -> value.startsWith(start));
            } else if (SqlTemplate.isNamed(conjunct, "LIKE") && pattern != null && !pattern.startsWith("%")) {
                require(key, value -> mayBeLike(value, pattern));
            }
        }
    }

    private void require(KeyColumn key, Predicate<String> test) {
        key.scan().require(key.column(), test);
        if (!narrowed.contains(key.scan())) {
            narrowed.add(key.scan());
        }
    }

    /** It gives up at a {@code %}, and where the source's encoding decides how much a {@code _} stands for. */
    private static boolean mayBeLike(String value, String pattern) {
        int at = 0;
        for (int i = 0; i < pattern.length(); i++, at++) {
            char wanted = pattern.charAt(i);
            if (wanted == '%' || (wanted == '\\' && i + 1 == pattern.length())) {
                return true;
            } else if (at == value.length()) {
                return false;
            } else if (wanted == '_') {
                if (!CharMatcher.ascii().matches(value.charAt(at))) {
                    return true;
                }
            } else if (value.charAt(at) != (wanted == '\\' ? pattern.charAt(++i) : wanted)) {
                return false;
            }
        }
        return at == value.length();
    }

    /** The text of a constant, if PostgreSQL is sure to spell it the same; else null. */
    private static @Nullable String text(RexNode value) {
        if (value instanceof Literal literal) {
            boolean isPlain = literal.notation() == Literal.Notation.STRING
                    ? !SuppliedScan.isTooLong(literal.text())
                    : OID.matcher(literal.text()).matches();
            return isPlain ? literal.text() : null;
        }
        boolean toOid = SqlTemplate.isNamed(value, "CAST AS oid");
        boolean keepsText = SqlTemplate.isNamed(value, "CAST AS text")
                || SqlTemplate.isNamed(value, "CAST AS name")
                || SqlTemplate.isNamed(value, "COLLATE \"default\"");
        String text = toOid || keepsText ? text(((RexCall) value).getOperands().get(0)) : null;
        return text != null && (keepsText || OID.matcher(text).matches()) ? text : null;
    }
}
