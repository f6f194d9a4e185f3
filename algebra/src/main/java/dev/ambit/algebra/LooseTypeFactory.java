package dev.ambit.algebra;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;

/** Lets {@link SourceType}s pass through Calcite's derivation of row types as they are. */
final class LooseTypeFactory extends SqlTypeFactoryImpl {
    LooseTypeFactory() {
        super(RelDataTypeSystem.DEFAULT);
    }

    /** Calcite interns row types in a global cache, which costs more than planning the query does. */
    @Override
    public RelDataType createStructType(StructKind kind, List<RelDataType> types, List<String> names) {
        return Algebra.rowType(names, types);
    }

    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof SourceType || type.isStruct() ? type : super.createTypeWithNullability(type, nullable);
    }

    /** The row type of a set operation. */
    @Override
    public RelDataType leastRestrictive(List<RelDataType> rows, SqlTypeMappingRule rule) {
        List<RelDataType> columns = new ArrayList<>();
        for (int i = 0; i < rows.get(0).getFieldCount(); i++) {
            SourceType common = SourceType.UNTYPED;
            for (int row = 0; row < rows.size(); row++) {
                common = common.commonWith(
                        SourceType.of(rows.get(row).getFieldList().get(i).getType()));
                // Branches are matched in pairs from the left, and two untyped literals make text.
                common = row > 0 && common.family() == Family.UNTYPED ? SourceType.TEXT : common;
            }
            columns.add(common);
        }
        return Algebra.rowType(rows.get(0).getFieldNames(), columns);
    }
}
