package dev.ambit.mysql.write;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.mysql.bind.ExactComparison;
import dev.ambit.mysql.value.MysqlTypes;
import dev.ambit.mysql.value.PolicyMarks;
import dev.ambit.sql.write.Block;
import dev.ambit.sql.write.Sql;

/**
 * A policy's comparisons, which must be exact and must still use an index. Text is compared twice: under its collation, which an index
 * serves, and then byte for byte. For a number, {@link PolicyMarks} makes sure that the value is one.
 *
 * <pre>{@code (tenant = ? AND CAST(CONVERT(tenant USING utf8mb4) AS BINARY) = ?)}</pre>
 */
final class ExactSql {
    private ExactSql() {}

    /** {@code value} is a placeholder. */
    static Sql compare(Sql column, SourceType type, ExactComparison.Form form, Sql value) {
        boolean isList = form == ExactComparison.Form.LIST;
        String test = isList ? "% IN (%)" : "% = %";
        if (isNumber(type)) {
            return Sql.format("(" + test + ")", column, value.then(isList ? PolicyMarks.NUMBERS : PolicyMarks.NUMBER));
        }
        Sql given = value.then(isList ? PolicyMarks.TEXTS : PolicyMarks.TEXT);
        return type.family() == Family.DATETIME || type.family() == Family.TIME || type.isSameAs(MysqlTypes.BYTES)
                ? Sql.format("(" + test + ")", column, given)
                : Sql.format("(" + test + " AND " + test + ")", column, given, bytes(column), given);
    }

    static Sql follows(Sql column, SourceType type, Block parents, SourceType keyType) {
        if (type.family() != Family.TEXT && keyType.family() != Family.TEXT) {
            return Sql.format("(% IN (%))", column, parents.complete());
        }
        parents.addColumn(ExactSql::bytes);
        return Sql.format("((%, %) IN (%))", column, bytes(column), parents.complete());
    }

    /** A value's text in UTF-8. */
    static Sql bytes(Sql value) {
        return Sql.format("CAST(CONVERT(% USING utf8mb4) AS BINARY)", value);
    }

    private static boolean isNumber(SourceType type) {
        return type.family() == Family.EXACT || type.family() == Family.FLOAT || type.family() == Family.BOOLEAN;
    }
}
