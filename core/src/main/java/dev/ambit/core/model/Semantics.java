package dev.ambit.core.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The model's views, metrics, rollups, terms and examples, as written and in the file's order. */
public record Semantics(
        Map<String, View> views,
        Map<String, MetricModel> metrics,
        Map<String, RollupModel> rollups,
        Map<String, Term> terms,
        List<Example> examples) {
    /**
     * One entry under {@code views}.
     *
     * @param grantedTo null for everybody who sees the tables that it reads
     * @param sees each {@code table.column} that is clear inside it
     * @param allRowsOf the tables that are free of the scope inside it
     */
    public record View(
            String sql,
            Meaning meaning,
            Map<String, Meaning> columns,
            Map<String, DimensionModel> dimensions,
            List<String> key,
            List<Relationship> relationships,
            @Nullable Set<String> grantedTo,
            List<String> sees,
            List<String> allRowsOf) {}

    /** It is shown to those who see all of its {@code tables}. */
    public record Term(Meaning meaning, List<String> tables) {}

    public record Example(String question, String sql) {}

    static Semantics read(Node root) {
        return new Semantics(
                root.section("views").map(Semantics::view),
                root.section("metrics").map(MetricModel::read),
                RollupModel.readAll(root.section("rollups")),
                root.section("terms").map(Semantics::term),
                root.items("examples").stream()
                        .map(example -> new Example(
                                example.withKeys("question", "sql")
                                        .required("question")
                                        .text(),
                                example.required("sql").lines()))
                        .toList());
    }

    private static View view(Node view) {
        view.withKeys(
                "sql",
                "description",
                "synonyms",
                "columns",
                "dimensions",
                "key",
                "relationships",
                "grantedTo",
                "sees",
                "allRowsOf");
        return new View(
                view.required("sql").lines(),
                Meaning.read(view),
                view.section("columns").map(column -> Meaning.read(column.withKeys("description", "synonyms"))),
                DimensionModel.readAll(view),
                TableLoader.key(view),
                Relationship.readAll(view),
                TableLoader.grantedTo(view),
                view.texts("sees"),
                view.texts("allRowsOf"));
    }

    private static Term term(Node term) {
        term.withKeys("description", "synonyms", "tables").required("description");
        return new Term(Meaning.read(term), term.texts("tables"));
    }
}
