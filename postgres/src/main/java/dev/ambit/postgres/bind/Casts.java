package dev.ambit.postgres.bind;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.postgres.allow.Signatures;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.ExpressionBinder;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.TypeName;
import dev.ambit.sql.template.SqlTemplate;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;

/** Binds casts, and the names of types. */
final class Casts {
    /**
     * An allowed type.
     *
     * @param sql its spelling, with any modifiers
     * @param sized whether it has modifiers, to which a value may not fit
     */
    record Target(String sql, SourceType type, boolean sized) {
        /** Only such a type is spelled with its schema. */
        boolean isOwn() {
            return sql.contains("\".\"");
        }

        /** Refuses a table's row type, which has no name that the source could be given. */
        Target requireNamed(Position position) {
            if (TableRows.isOne(type)) {
                throw Binder.error(SqlState.UNSUPPORTED, position, "a table's row type is not supported here");
            }
            return this;
        }
    }

    private static final Target TEXT = new Target("text", SourceType.TEXT, false);

    private static final Target CONFIGURATION = new Target("regconfig", SourceType.UNKNOWN, false);

    /** A cast to one of these drops the size that a column declares. */
    private static final Set<String> SIZED_TYPES = Set.of("numeric", "varchar", "bpchar");

    private static final Set<String> TEXT_TYPES = Set.of("text", "varchar", "bpchar", "name");

    private Casts() {}

    static Target target(TypeName name, PostgresRules rules) {
        String schema = name.schema();
        boolean builtIn = (schema == null || schema.equals(Allowlist.BUILT_IN))
                && Allowlist.types().contains(name.name());
        SourceType type = builtIn ? BuiltInTypes.named(name.name()) : rules.type(schema, name.name());
        if (type == null && name.name().matches("_[^_].*") && !name.array()) {
            return target(
                    new TypeName(schema, name.name().substring(1), name.modifiers(), "", true, name.position()), rules);
        } else if (type == null) {
            throw Binder.error(
                            SqlState.UNKNOWN_FUNCTION,
                            name.position(),
                            "type \"" + name.name() + "\" does not exist or is not allowed")
                    .withHint(rules.binder.suggestion(name.name(), Allowlist.types()));
        }
        List<Integer> modifiers = name.modifiers();
        String sql = type.name()
                + (name.intervalFields().isEmpty() ? "" : " " + name.intervalFields())
                + (modifiers.isEmpty()
                        ? ""
                        : modifiers.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")")));
        if (name.array()) {
            SourceType element =
                    new Target(sql, type, false).requireNamed(name.position()).type();
            return new Target(sql + "[]", element.asArray(element.holdsRows() ? type.name() + "[]" : ""), true);
        } else if (builtIn && name.name().equals("numeric") && !modifiers.isEmpty()) {
            type = BuiltInTypes.numeric(modifiers.get(0), modifiers.size() > 1 ? modifiers.get(1) : 0);
        }
        return new Target(sql, type, !sql.equals(type.name()));
    }

    static RexNode bind(Expr.Cast cast, ExpressionBinder expressions, PostgresRules rules) {
        MacroBinder macros = rules.macros;
        RexNode object = macros.cast(cast, expressions);
        if (object != null) {
            return object;
        }
        RexNode operand = expressions.bind(cast.operand());
        if (TEXT_TYPES.contains(cast.type().name())) {
            operand = macros.shown(operand, cast.position());
        }
        // Text search takes a configuration's name with or without this cast, so the cast tells nothing more.
        boolean namesConfiguration = cast.type().name().equals("regconfig")
                && !cast.type().array()
                && operand instanceof Literal literal
                && literal.notation() == Literal.Notation.STRING;
        return cast(
                operand,
                namesConfiguration ? CONFIGURATION : target(cast.type(), rules),
                rules.conversions,
                cast.position());
    }

    /** PostgreSQL drops a cast to a value's own type, so that {@code day::date} is the same key to group by as {@code day}. */
    static RexNode cast(RexNode operand, Target target, Conversions conversions, Position position) {
        SourceType type = target.type();
        if (TableRows.isOne(type)) {
            return TableRows.cast(operand, type, position);
        } else if (type.isOrdered()
                && type.isSameAs(SourceType.of(operand))
                && !SourceType.of(operand).isDomain()
                && !target.sized()
                && !SIZED_TYPES.contains(type.name())
                && !(operand instanceof Literal)) {
            return operand;
        }
        // PostgreSQL converts a literal to any of these types while it plans, before it reads a row.
        boolean total = (operand instanceof Literal && target.type().isOrdered())
                || (!target.sized()
                        && Signatures.of("::" + target.sql(), List.of(operand)).total());
        return template(operand, target, total && !conversions.isAdded(operand, type), position);
    }

    private static RexNode template(RexNode operand, Target target, boolean total, Position position) {
        // A cast between two kinds of text keeps the operand's collation, which is known only if its family is.
        boolean unknownCollation =
                target.type().family() == Family.TEXT && !SourceType.of(operand).isOrdered();
        // Only a total cast ensures its size. The source skips one to a value's declared size, which a record's value
        // may exceed.
        SourceType type = total && BuiltInTypes.isShort(operand)
                ? BuiltInTypes.asShort(target.type())
                : BuiltInTypes.ofAnySize(target.type());
        return SqlTemplate.named("CAST AS " + target.sql())
                .text("CAST(")
                .operand(operand)
                .text(" AS " + target.sql() + ")")
                .trait(Trait.TOTAL, total)
                .trait(Trait.OWN_TYPE, target.isOwn())
                .build(
                        unknownCollation
                                ? SourceType.UNKNOWN.collated(
                                        SourceType.of(operand).collation())
                                : type,
                        position);
    }

    /** An untyped literal as text, which is what it becomes when it leaves its query; any other value as it is. */
    static RexNode resolved(RexNode value, Position position) {
        return value instanceof Literal && SourceType.of(value).family() == Family.UNTYPED
                ? template(value, TEXT, true, position)
                : value;
    }

    static SourceType resolved(SourceType type) {
        return type.family() == Family.UNTYPED ? BuiltInTypes.asShort(SourceType.TEXT) : type;
    }
}
