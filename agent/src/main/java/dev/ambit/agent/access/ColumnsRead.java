package dev.ambit.agent.access;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.ambit.core.Explained;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.Lineage;
import dev.ambit.policy.lineage.TableRead;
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

    private final Lineage lineage;

    ColumnsRead(Grammar grammar, Explained query) {
        this.lineage = query.lineage();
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

    /**
     * A name counts for every table that has such a column, unless it surely belongs to another. The text of a mask in SQL or of a
     * view that sees more is not shown, so such a mask's column and all of such a view's columns count too.
     */
    Set<String> of(TableRead read) {
        TablePolicy table = read.table();
        List<String> name = table.stored().getQualifiedName();
        Set<String> columns = new TreeSet<>();
        for (String column : table.stored().getRowType().getFieldNames()) {
            ColumnAccess access = read.access().column(table, column);
            boolean isUnseen = read.access().kind().view() != null
                    || (access instanceof ColumnAccess.Masked masked && masked.expression() != null);
            if (!(access instanceof ColumnAccess.Hidden)
                    && (isUnseen
                            || aliasesByColumn.get(column).stream()
                                    .anyMatch(alias -> tablesByAlias
                                            .getOrDefault(alias, name)
                                            .equals(name)))) {
                columns.add(column);
            }
        }
        return columns;
    }

    /** The columns that {@code MATCHES} is used on. */
    Set<String> soughtIn(TableRead read) {
        return lineage.lookups().entrySet().stream()
                .filter(use -> use.getValue()
                        .equals(read.table().name() + "." + use.getKey().column()))
                .map(use -> use.getKey().column())
                .collect(toSet());
    }
}
