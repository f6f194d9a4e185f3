package dev.ambit.agent.access;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.ambit.core.Explained;
import dev.ambit.policy.TablePolicy;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.syntax.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The columns that a query reads, wherever it uses them. They are taken from the SQL that is sent, which has no
 * {@code *} and names no column that the answer does not need:
 *
 * <pre>SELECT t1."id" AS c0 FROM "public"."note" t1 WHERE t1."region" = 'east'</pre>
 */
final class ColumnsRead {
    /** Stands for the alias of a name that has none. */
    private static final String BARE = "";

    private final SetMultimap<String, String> aliasesByColumn = HashMultimap.create();
    private final Map<String, List<String>> tablesByAlias = new HashMap<>();

    ColumnsRead(Grammar grammar, Explained query) {
        List<Token> tokens = grammar.tokens(query.shownSql(), true);
        for (int i = 2; i + 1 < tokens.size(); i++) {
            Token name = tokens.get(i);
            Token before = tokens.get(i - 2);
            if (!tokens.get(i - 1).isSymbol(".")) {
                if (name.type() == Token.Type.QUOTED_NAME) {
                    aliasesByColumn.put(name.text(), BARE);
                }
            } else if (before.type() == Token.Type.QUOTED_NAME) {
                tablesByAlias.put(tokens.get(i + 1).text(), List.of(before.text(), name.text()));
            } else {
                aliasesByColumn.put(name.text(), before.text());
            }
        }
    }

    /** A name counts for every table that has such a column, unless it surely belongs to another. */
    Set<String> of(TablePolicy table) {
        List<String> name = table.stored().getQualifiedName();
        Set<String> read = new TreeSet<>();
        for (String column : table.stored().getRowType().getFieldNames()) {
            if (!table.hidden().contains(column)
                    && aliasesByColumn.get(column).stream()
                            .anyMatch(alias ->
                                    tablesByAlias.getOrDefault(alias, name).equals(name))) {
                read.add(column);
            }
        }
        return read;
    }
}
