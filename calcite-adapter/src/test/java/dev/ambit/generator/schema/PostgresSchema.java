package dev.ambit.generator.schema;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import dev.ambit.generator.SchemaVocabulary;
import dev.ambit.generator.SeenTable;
import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.RandomQuery;
import dev.ambit.testkit.random.RandomSchema;
import dev.ambit.testkit.random.Variant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A schema with its model, its data and the settings of PostgreSQL's planner, all of which follow from one seed. */
public final class PostgresSchema implements RandomSchema {
    /** Each set leads PostgreSQL to other plans. */
    public static final List<List<String>> PLANNER_SETTINGS = List.of(
            List.of(),
            List.of("enable_seqscan = off"),
            List.of("enable_hashjoin = off", "enable_hashagg = off", "enable_nestloop = off"),
            List.of("enable_hashjoin = off", "enable_mergejoin = off", "enable_material = off"),
            List.of("enable_indexscan = off", "enable_bitmapscan = off", "enable_nestloop = off"),
            List.of("join_collapse_limit = 1", "from_collapse_limit = 1", "plan_cache_mode = force_generic_plan"));

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> NAMES = List.of("customers", "orders", "items", "Visit Log");

    private final long seed;
    private final Ground ground;
    private final List<TableDesign> tables = new ArrayList<>();
    private final List<ModelView> views = new ArrayList<>();
    private final SchemaVocabulary vocabulary;
    private final WiderSql wider;
    private final boolean analyzed;
    private final boolean fencesEveryScan;

    /** {@code version} is the server's major one. */
    public PostgresSchema(long seed, int version) {
        this.wider = new WiderSql(version, seed % 3 == 0);
        Choices choices = Choices.endless(seed);
        this.seed = seed;
        this.ground = Ground.random(seed, choices);
        this.analyzed = !choices.oneIn(5);
        this.fencesEveryScan = choices.oneIn(15);
        for (String name : NAMES) {
            TableDesign parent = tables.isEmpty() ? null : choices.from(tables);
            TableDesign table = TableDesign.random(name, parent, ground, choices);
            tables.add(table);
            if (table.reach().wider() != null) {
                views.add(table.reach().wider().over(table, choices));
            }
            if (views.stream().allMatch(view -> view.metrics().isEmpty())
                    && parent != null
                    && isKeyed(parent)
                    && isKeyed(table)) {
                views.add(ModelView.measuring(parent, table));
            }
        }
        views.add(ModelView.filtering(choices.from(tables), choices));
        if (choices.oneIn(2)) {
            tables.add(TableDesign.failing("cards", choices.from(tables), ground, choices));
        }
        this.vocabulary = new SchemaVocabulary(
                Stream.concat(
                                tables.stream().map(TableDesign::asSeen),
                                views.stream().map(ModelView::table))
                        .toList(),
                Stream.concat(
                                ground.additions().stream().flatMap(addition -> addition.conditions().stream()),
                                wider.conditions().stream())
                        .toList());
    }

    @Override
    public long seed() {
        return seed;
    }

    /** Neighbouring seeds take the sets in turn. */
    @Override
    public List<String> plannerSettings() {
        return PLANNER_SETTINGS.get(Math.floorMod(seed, PLANNER_SETTINGS.size()));
    }

    @Override
    public RandomQuery query(Choices choices) {
        return vocabulary.query(choices);
    }

    @Override
    public List<String> listings() {
        return tables.stream()
                .filter(table -> table.layout().nature != SeenTable.Nature.FAILING)
                .map(table -> "SELECT * FROM " + table.sqlName()
                        + (table.layout() == Layout.INHERITED ? " WHERE id <> " + SeenTable.REPEATED_ID : ""))
                .toList();
    }

    /** It needs a superuser. */
    @Override
    public String script(Variant variant) {
        List<String> statements = new ArrayList<>(List.of(
                "CREATE COLLATION " + ColumnDesign.FOLDING
                        + " (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
                "CREATE TABLE open_labels AS SELECT 'open'::text AS word",
                wider.script()));
        if (variant == Variant.REDUCED) {
            statements.add("CREATE SCHEMA stored; SET search_path = stored, public");
        }
        tables.forEach(table -> statements.addAll(new TableScript(table).stored(variant)));
        if (variant == Variant.REDUCED) {
            statements.add("RESET search_path");
            tables.forEach(table -> statements.addAll(new TableScript(table).seen()));
            tables.forEach(table -> statements.addAll(new TableScript(table).seenInView()));
            views.forEach(view -> statements.add("CREATE VIEW " + view.table().name() + " AS " + view.byHand()));
        }
        ground.additions().forEach(addition -> statements.add(addition.script));
        if (analyzed) {
            statements.add("""
                DO $$ DECLARE name regclass; BEGIN
                  FOR name IN SELECT oid FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')
                  LOOP EXECUTE format('ANALYZE %s', name); END LOOP;
                END $$""");
        }
        return String.join(";\n", statements) + ";\n";
    }

    @Override
    public List<String> baring() {
        return tables.stream()
                .flatMap(table -> new TableScript(table).refilled(Variant.BARE).stream())
                .toList();
    }

    @Override
    public String model() {
        Map<String, Object> model = new LinkedHashMap<>();
        model.put("hashKey", ColumnExposure.HASH_KEY);
        model.put("directory", Map.of("tree", Viewer.TREE));
        model.put("users", Map.of(USER, ground.viewer().entry()));
        model.put("roles", ground.viewer().lists());
        model.put("combineRoles", ground.viewer().unitesRoles() ? "union" : "widest");
        model.put("always", Maps.transformValues(Maps.uniqueIndex(ground.always(), Always::name), Always::entry));
        Map<String, Object> rowPolicies = new LinkedHashMap<>();
        tables.forEach(table -> rowPolicies.putAll(table.reach().rule().namedPolicies()));
        model.put("policies", Map.of("rows", rowPolicies));
        if (fencesEveryScan) {
            model.put("barrier", "scan");
        }
        Map<String, Object> tableEntries = new LinkedHashMap<>();
        tables.forEach(table -> tableEntries.put(table.name(), table.entry()));
        model.put("tables", tableEntries);
        Map<String, Object> viewEntries = new LinkedHashMap<>();
        Map<String, Object> metrics = new LinkedHashMap<>();
        for (ModelView view : views) {
            viewEntries.put(view.table().name(), view.entry());
            metrics.putAll(view.metrics());
        }
        model.put("views", viewEntries);
        model.put("metrics", metrics);
        return JSON.valueToTree(model).toPrettyString();
    }

    private static boolean isKeyed(TableDesign table) {
        return table.layout().nature == SeenTable.Nature.KEYED;
    }
}
