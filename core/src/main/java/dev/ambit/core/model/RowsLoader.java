package dev.ambit.core.model;

import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a table's {@code rows}, with the named policies that it lists. */
final class RowsLoader {
    private static final List<String> KEYS =
            List.of("deptColumn", "userColumn", "via", "where", "scopes", "also", "exempt", "description");

    /** Those that a table and its policies may each have, and that add up. Any other may stand only once. */
    private static final List<String> ADDING = List.of("where", "also", "exempt", "policy", "description");

    private final Node policies;
    private final List<String> always;

    /** A named policy is checked even if no table uses it yet. {@code always} are the names under that key. */
    RowsLoader(Node policies, List<String> always) {
        this.policies = policies;
        this.always = always;
        policies.entries().values().forEach(policy -> requireRule(policy, read(List.of(policy.withKeys(KEYS))), true));
    }

    TableModel.Rows load(Node written) {
        if (written.is("all")) {
            return TableModel.Rows.ALL;
        } else if (!written.isObject() || written.entries().isEmpty()) {
            throw written.error(
                    "expected \"all\", or an object with deptColumn, userColumn, via or where, or with the name of a policy");
        }
        List<Node> parts = new ArrayList<>();
        for (Node name : written.withKeys(KEYS, "policy")
                .optional("policy")
                .map(Node::oneOrMore)
                .orElse(List.of())) {
            parts.add(policies.required(
                    name.oneOf("policy", List.copyOf(policies.entries().keySet()))));
        }
        parts.add(written);
        TableModel.Rows rows = read(parts);
        requireRule(written, rows, false);
        return rows;
    }

    /** A table may add to a policy, but replace nothing, which could loosen it unnoticed. */
    private TableModel.Rows read(List<Node> parts) {
        List<String> wheres = new ArrayList<>();
        List<TableModel.Also> also = new ArrayList<>();
        Set<String> exempt = new LinkedHashSet<>();
        for (Node part : parts) {
            part.optional("where").ifPresent(where -> wheres.add(where.text()));
            part.optional("also").ifPresent(list -> list.oneOrMore().forEach(entry -> also.add(also(entry))));
            part.optional("exempt")
                    .ifPresent(list ->
                            list.oneOrMore().forEach(name -> exempt.add(name.oneOf("name under \"always\":", always))));
        }
        Node all = parts.get(parts.size() - 1).without(ADDING);
        for (Node policy : parts.subList(0, parts.size() - 1)) {
            all = all.plus(policy.without(ADDING));
        }
        return new TableModel.Rows(
                all.text("deptColumn"),
                all.text("userColumn"),
                all.optional("via").map(RowsLoader::via).orElse(null),
                List.copyOf(wheres),
                List.copyOf(also),
                exempt,
                all.section("scopes").map(scope -> Scope.valueOf(scope.oneOf("scope", ModelLoader.SCOPES))),
                parts.stream()
                        .flatMap(part -> Stream.ofNullable(part.text("description")))
                        .toList());
    }

    /** A named policy may hold only an {@code also}, since the table that uses it can bring the scope. */
    private static void requireRule(Node written, TableModel.Rows rows, boolean isNamed) {
        if (rows.deptColumn() != null || rows.userColumn() != null) {
            return;
        } else if (!rows.scopes().isEmpty()) {
            throw written.optional("scopes").orElse(written).error("needs a deptColumn or a userColumn beside it");
        } else if (!rows.also().isEmpty() && !isNamed) {
            throw written.error("\"also\" adds rows to a scope, so it needs a deptColumn or a userColumn beside it")
                    .withHint("To show the rows that meet either of two conditions, join them with OR in \"where\".");
        } else if (rows.via() == null
                && rows.wheres().isEmpty()
                && rows.also().isEmpty()
                && rows.exempt().isEmpty()) {
            throw written.error("needs deptColumn, userColumn, via or where");
        }
    }

    private static TableModel.Also also(Node entry) {
        return entry.isText()
                ? new TableModel.Also(entry.text(), null)
                : new TableModel.Also(
                        entry.withKeys("where", "roles").required("where").text(),
                        entry.optional("roles").map(TableLoader::roles).orElse(null));
    }

    private static RowPolicy.Parent via(Node via) {
        via.withKeys("column", "table", "key");
        return new RowPolicy.Parent(
                via.required("column").text(),
                via.required("table").text(),
                via.required("key").text());
    }
}
