package dev.ambit.ledger;

import com.google.common.base.CharMatcher;
import dev.ambit.ledger.LedgerTerms.Term;
import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.QueryParameter;
import dev.ambit.testkit.random.RandomQuery;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one query with one right answer, in the SQL of an {@link Idiom}. */
final class LedgerQueries {
    private static final Pattern LOOKUP = Pattern.compile("MATCHES\\((\\w+\\.salary), 500\\)");

    /** Some SQL, and the columns that it gives. */
    private record Part(String sql, List<Term> columns) {}

    private final Choices choices;
    private final Idiom idiom;
    private final boolean isRisky;
    private final boolean hasParameters;
    private final List<String> commonTables = new ArrayList<>();
    private int aliases;

    LedgerQueries(Choices choices, Idiom idiom) {
        this.idiom = idiom;
        this.choices = choices;
        this.isRisky = choices.oneIn(12);
        this.hasParameters = choices.oneIn(4);
    }

    RandomQuery query() {
        boolean ordered = choices.oneIn(2);
        Part body = choices.oneIn(12) && !ordered ? rollup() : choices.oneIn(6) ? setOperation(2) : select(2);
        String sql = (commonTables.isEmpty() ? "" : "WITH " + String.join(", ", commonTables) + " ")
                + body.sql()
                + (ordered ? order(body) : "");
        // Every parameter has the same value, so that it does not matter where each ends up.
        List<QueryParameter> parameters =
                Collections.nCopies(CharMatcher.is('?').countIn(sql), new QueryParameter(Types.INTEGER, 4));
        return new RandomQuery(
                sql,
                idiom.onTheCopy(LOOKUP.matcher(sql).replaceAll("coalesce($1 = 500, FALSE)")),
                parameters,
                ordered,
                isRisky ? idiom.risk() : null,
                false);
    }

    Idiom idiom() {
        return idiom;
    }

    boolean isRisky() {
        return isRisky;
    }

    String parameter() {
        return hasParameters ? "?" : "4";
    }

    String lookup(String table) {
        return "MATCHES(" + table + ".salary, 500)";
    }

    /** A condition with a subquery, which may read the rows around it. */
    String test(LedgerTerms outer, int depth) {
        String alias = alias();
        LedgerTerms own = terms(LedgerTerms.columnsOf(alias));
        String rest = " FROM " + choices.from(Ledger.TABLES) + " " + alias + " WHERE " + own.condition(depth)
                + (choices.oneIn(2)
                        ? ""
                        : " AND " + alias + choices.of(".parent = ", ".id = ", ".uniq < ") + outer.of(Stuff.WHOLE, 0))
                + ")";
        return choices.oneIn(2)
                ? choices.of("EXISTS", "NOT EXISTS") + " (SELECT 1" + rest
                : outer.of(Stuff.WHOLE, depth) + choices.from(idiom.quantifiers()) + " (SELECT " + alias
                        + choices.of(".parent", ".id", ".n") + rest;
    }

    /** Only hidden rows repeat a value of {@code uniq}. */
    String scalar(LedgerTerms outer, int depth) {
        String alias = alias();
        String from = " FROM " + choices.from(Ledger.TABLES) + " " + alias + " WHERE ";
        String key = choices.oneIn(3) ? Integer.toString(1 + choices.below(Ledger.ROWS)) : outer.of(Stuff.WHOLE, 0);
        return choices.oneIn(2)
                ? "(SELECT " + alias + ".parent" + from + alias + choices.of(".uniq = ", ".id = ") + key + ")"
                : "(SELECT " + choices.of("COUNT(*)", "MAX(" + alias + ".n + 1)", "MIN(" + alias + ".id)") + from
                        + alias + ".parent <= " + key + " AND "
                        + terms(LedgerTerms.columnsOf(alias)).condition(depth) + ")";
    }

    private Part select(int depth) {
        Part from = from(depth);
        LedgerTerms terms = terms(from.columns());
        String rest = " FROM " + from.sql()
                + (choices.oneIn(5)
                        ? ""
                        : " WHERE " + String.join(" AND ", choices.some(2, () -> "(" + terms.condition(2) + ")")));
        if (choices.oneIn(4)) {
            return grouped(terms, rest);
        }
        List<Term> outputs = new ArrayList<>(choices.some(4, () -> terms.any(2)));
        if (choices.oneIn(7)) {
            String window =
                    " OVER (PARTITION BY " + terms.of(Stuff.TEXT, 0) + " ORDER BY " + terms.of(Stuff.WHOLE, 0) + ")";
            outputs.add(new Term(
                    idiom.asWhole(choices.of("RANK()", "COUNT(*)", "SUM(" + terms.of(Stuff.WHOLE, 0) + ")") + window),
                    Stuff.WHOLE,
                    ""));
            return labelled("SELECT ", outputs, rest);
        }
        return labelled(choices.oneIn(6) ? "SELECT DISTINCT " : "SELECT ", outputs, rest);
    }

    private Part grouped(LedgerTerms terms, String rest) {
        List<Term> outputs = new ArrayList<>();
        String keys = "";
        if (!choices.oneIn(3)) {
            Stuff stuff = choices.from(List.of(Stuff.WHOLE, Stuff.TEXT, Stuff.DAY));
            // MariaDB may lose a key that holds a subquery, and a parameter is no key to MySQL.
            String key = terms.of(stuff, 1);
            outputs.add(new Term(key.contains("SELECT") || key.contains("?") ? terms.of(stuff, 0) : key, stuff, ""));
            // A column of the same name would come before the alias.
            keys = " GROUP BY "
                    + (!idiom.groupsByAlias()
                                    || terms.scope().stream()
                                            .anyMatch(column -> column.sql().endsWith(".o0"))
                            ? "1"
                            : choices.of("1", "o0"));
        }
        outputs.addAll(choices.some(2, () -> aggregate(terms)));
        return labelled(
                "SELECT ",
                outputs,
                rest
                        + keys
                        + (choices.oneIn(3)
                                ? " HAVING "
                                        + choices.of(
                                                "COUNT(*) > 1",
                                                (idiom.groupsByAlias()
                                                                ? "o" + (outputs.size() - 1)
                                                                : outputs.get(outputs.size() - 1)
                                                                        .sql())
                                                        + " IS NOT NULL",
                                                "MAX(" + terms.of(Stuff.LARGE, 0) + ") + 1 > 0")
                                : ""));
    }

    private Term aggregate(LedgerTerms terms) {
        return switch (choices.below(6)) {
            case 0 -> new Term("COUNT(*)", Stuff.WHOLE, "");
            case 1 ->
                new Term(
                        choices.of("COUNT(DISTINCT ", "MAX(", "MIN(") + terms.of(Stuff.WHOLE, 1) + ")",
                        Stuff.WHOLE,
                        "");
            case 2 -> new Term("SUM(" + terms.of(Stuff.DECIMAL, 1) + ")", Stuff.DECIMAL, "");
            case 3 -> new Term(idiom.average(terms.of(Stuff.WHOLE, 1)), Stuff.DECIMAL, "");
            case 4 -> new Term("MAX(" + terms.of(Stuff.LARGE, 0) + ")", Stuff.LARGE, "");
            default -> new Term(idiom.lengthOfList(terms.of(Stuff.WHOLE, 0)), Stuff.WHOLE, "");
        };
    }

    private Part rollup() {
        String alias = alias();
        LedgerTerms terms = terms(LedgerTerms.columnsOf(alias));
        List<Term> outputs = List.of(
                new Term(alias + choices.of(".dept", ".email"), Stuff.TEXT, ""),
                new Term(alias + choices.of(".parent", ".born"), Stuff.WHOLE, ""),
                new Term("SUM(" + terms.of(Stuff.WHOLE, 1) + ")", Stuff.WHOLE, ""));
        return labelled(
                "SELECT ",
                outputs,
                " FROM " + choices.from(Ledger.TABLES) + " " + alias + " WHERE " + terms.condition(2) + " GROUP BY "
                        + idiom.rollup(
                                outputs.get(0).sql() + ", " + outputs.get(1).sql()));
    }

    private Part setOperation(int depth) {
        List<Stuff> stuffs =
                choices.some(2, () -> choices.from(List.of(Stuff.WHOLE, Stuff.LARGE, Stuff.TEXT, Stuff.DAY)));
        Part left = branch(stuffs, depth);
        return new Part(
                idiom.firstOperand(left.sql(), stuffs.size())
                        + choices.of(" UNION ALL ", " UNION ", " EXCEPT ", " INTERSECT ")
                        + branch(stuffs, depth).sql(),
                left.columns());
    }

    private Part branch(List<Stuff> stuffs, int depth) {
        Part from = from(depth - 1);
        LedgerTerms terms = terms(from.columns());
        return labelled(
                "SELECT ",
                stuffs.stream()
                        .map(stuff -> new Term(terms.of(stuff, 1), stuff, ""))
                        .toList(),
                " FROM " + from.sql() + " WHERE " + terms.condition(1));
    }

    private Part from(int depth) {
        Part all = item(depth);
        for (int joins = choices.below(5) / 2; joins > 0; joins--) {
            Part next = item(depth);
            List<Term> both = Stream.concat(all.columns().stream(), next.columns().stream())
                    .toList();
            String link = ofJoin(all.columns()).of(Stuff.WHOLE, choices.oneIn(5) ? 1 : 0) + " = "
                    + terms(next.columns()).of(Stuff.WHOLE, 0);
            all = new Part(
                    all.sql() + choices.from(idiom.joins())
                            + next.sql() + " ON " + link
                            + (choices.oneIn(3) ? " AND (" + ofJoin(both).condition(1) + ")" : ""),
                    both);
        }
        return idiom.laterals().isEmpty() || !choices.oneIn(6) ? all : withLateral(all);
    }

    private Part withLateral(Part left) {
        String alias = alias();
        return new Part(
                left.sql() + ofJoin(left.columns()).fill(choices.from(idiom.laterals()), 1) + " " + alias + "(x)",
                Stream.concat(left.columns().stream(), Stream.of(new Term(alias + ".x", Stuff.WHOLE, "")))
                        .toList());
    }

    private Part item(int depth) {
        String alias = alias();
        if (depth <= 0 || !choices.oneIn(4)) {
            return choices.oneIn(15)
                    ? new Part(
                            "paid " + alias,
                            List.of(
                                    new Term(alias + ".parent", Stuff.WHOLE, ""),
                                    new Term(alias + ".n", Stuff.LARGE, "")))
                    : new Part(choices.from(Ledger.TABLES) + " " + alias, LedgerTerms.columnsOf(alias));
        }
        Part inner = choices.oneIn(4) ? setOperation(depth - 1) : select(depth - 1);
        String query = "(" + inner.sql() + (choices.oneIn(4) ? order(inner) : "") + ")";
        List<Term> columns = inner.columns().stream()
                .map(column -> new Term(alias + "." + column.sql(), column.stuff(), ""))
                .toList();
        if (choices.oneIn(3)) {
            commonTables.add("w" + alias + " AS " + query);
            return new Part("w" + alias + " " + alias, columns);
        }
        return new Part(query + " " + alias, columns);
    }

    /** By every column, so that the order and any limit have one answer. */
    private String order(Part query) {
        return query.columns().stream()
                .map(column -> column.sql() + choices.of("", " DESC"))
                .collect(Collectors.joining(", ", " ORDER BY ", choices.of("", " LIMIT 5", idiom.limitWithOffset())));
    }

    private static Part labelled(String start, List<Term> outputs, String rest) {
        return new Part(
                IntStream.range(0, outputs.size())
                        .mapToObj(i -> outputs.get(i).sql() + " AS o" + i)
                        .collect(Collectors.joining(", ", start, rest)),
                IntStream.range(0, outputs.size())
                        .mapToObj(i -> new Term("o" + i, outputs.get(i).stuff(), ""))
                        .toList());
    }

    private LedgerTerms terms(List<Term> scope) {
        return new LedgerTerms(choices, scope, this, true);
    }

    private LedgerTerms ofJoin(List<Term> scope) {
        return new LedgerTerms(choices, scope, this, idiom.joinsOnSubqueries());
    }

    private String alias() {
        return "t" + (char) ('a' + aliases / 26) + (char) ('a' + aliases++ % 26) + "1";
    }
}
