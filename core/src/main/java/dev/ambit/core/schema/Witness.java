package dev.ambit.core.schema;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceTable;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import dev.ambit.sql.bind.Catalog;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/** The catalog of a caller who has every role. It notes all that a definition of the model's reads, to find who may know of it. */
final class Witness extends CallerCatalog {
    /**
     * What a definition reads.
     *
     * @param grants the roles that each of its tables and views is granted to
     * @param columnGrants the same for the columns of those tables, whether it reads them or not
     * @param tables named as in SQL, without those that only a view which sees more reads
     */
    record Notes(Set<Set<String>> grants, Set<Set<String>> columnGrants, Set<String> tables) {
        Notes() {
            this(new HashSet<>(), new HashSet<>(), new LinkedHashSet<>());
        }
    }

    private final Notes notes;
    private final Set<String> lacking;

    /** The columns that are granted to just the roles in {@code lacking} do not exist. */
    Witness(BoundModel model, Access access, Notes notes, Set<String> lacking) {
        super(model, access);
        this.notes = notes;
        this.lacking = lacking;
    }

    @Override
    public @Nullable SourceTable table(String schema, String name) {
        SourceTable table = super.table(schema, name);
        if (table == null) {
            return null;
        }
        TablePolicy policy = access.policyOf(table);
        String view = access.kind().view();
        note(schema, name, view == null ? policy.grantedTo() : null);
        Set<String> seen =
                view == null ? Set.of() : model.policies().view(view).sees().get(policy.name());
        notes.columnGrants().addAll(policy.columnGrants().values());
        List<RelDataTypeField> kept = table.getRowType().getFieldList().stream()
                .filter(field -> seen.contains(field.getName())
                        || !lacking.equals(policy.columnGrants().get(field.getName())))
                .toList();
        List<String> names = Lists.transform(kept, RelDataTypeField::getName);
        return table.reshaped(
                Algebra.rowType(names, Lists.transform(kept, RelDataTypeField::getType)), Set.copyOf(names));
    }

    @Override
    public @Nullable String view(String schema, String name) {
        String sql = super.view(schema, name);
        if (sql != null) {
            note(schema, name, model.policies().view(name).grantedTo());
        }
        return sql;
    }

    @Override
    public @Nullable Catalog inside(String view) {
        return model.policies().view(view).seesMore() ? new Witness(model, access.inside(view), notes, lacking) : null;
    }

    private void note(String schema, String name, @Nullable Set<String> grantedTo) {
        if (access.kind().view() == null) {
            notes.tables().add(language.spell(schema, name));
        }
        if (grantedTo != null) {
            notes.grants().add(grantedTo);
        }
    }
}
