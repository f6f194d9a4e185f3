package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.Lineage;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.write.Placeholder;
import dev.ambit.sql.write.Written;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tries SQL of the model's as a caller who has every role, and finds who may know of it. */
final class Trials {
    /** What a query turned out to be. */
    record Trial(Audience audience, List<String> tables, List<ResultColumn> columns, Lineage lineage) {}

    /** With every definition in it, and open to everybody, so that each can use any other. */
    final BoundModel model;

    final Access access;
    private final Inspector inspector;

    Trials(BoundModel model, Inspector inspector) {
        this.model = model;
        this.access = model.policies().accessOfEveryRole();
        this.inspector = inspector;
    }

    void requireTable(String place, String name) {
        ModelBinder.requireAmong(
                Sets.union(model.tables().keySet(), model.semantics().views().keySet()),
                name,
                place,
                "the model has no table");
    }

    /** Those of a table, or of one of the views. */
    List<String> columnsOf(String place, String table, Map<String, BoundSemantics.View> views) {
        requireTable(place, table);
        TablePolicy policy = model.policies().table(table);
        return policy == null
                ? Lists.transform(requireNonNull(views.get(table)).columns(), ResultColumn::label)
                : access.exposed(policy).getRowType().getFieldNames();
    }

    String quoted(String name) {
        return model.language().dialect().identifier(name);
    }

    /** Has the source check the query's types, without running it. A mistake is given its line only in the model's own text. */
    Trial run(String place, String sql, boolean ownText) {
        return run(place, sql, ownText, access);
    }

    Trial run(String place, String sql, boolean ownText, Access reader) {
        Witness.Notes notes = new Witness.Notes();
        try {
            Bound bound = model.language().bindQuery(sql, new Witness(model, reader, notes, Set.of()));
            notes.columnGrants().stream()
                    .filter(roles -> needsColumnsOf(roles, sql, reader, bound))
                    .forEach(notes.grants()::add);
            Written sent = model.language().dialect().write(Enforcer.govern(bound.plan(), reader));
            if (sent.placeholders().stream().anyMatch(Placeholder.Parameter.class::isInstance)) {
                throw new AmbitException(SqlState.UNKNOWN_PARAMETER, "it cannot have parameters");
            }
            return new Trial(
                    new Audience(notes.grants()),
                    List.copyOf(notes.tables()),
                    inspector.describe(sent.sql(), bound.labels()),
                    Lineage.of(bound.plan(), reader));
        } catch (AmbitException e) {

            throw ModelBinder.error(
                            place,
                            e.reason()
                                    + e.position()
                                            .filter(at -> ownText)
                                            .map(at -> " (" + at + ")")
                                            .orElse(""))
                    .withHint(e.hint().orElse(null));
        }
    }

    /** Whether a query would fail, or have other columns, without those that are granted to just these roles. */
    private boolean needsColumnsOf(Set<String> roles, String sql, Access reader, Bound whole) {
        try {
            return !model.language()
                    .bindQuery(sql, new Witness(model, reader, new Witness.Notes(), roles))
                    .labels()
                    .equals(whole.labels());
        } catch (AmbitException e) {
            return true;
        }
    }
}
