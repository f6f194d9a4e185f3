package dev.ambit.agent.tools;

import static java.util.stream.Collectors.joining;

import dev.ambit.agent.Asker;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.json.Problem;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.semantics.MSchema;
import dev.ambit.semantics.TableList;
import dev.ambit.semantics.metric.MetricRequest;
import dev.ambit.semantics.metric.TimeRange;
import java.util.stream.Stream;

/** The tools. None has a parameter that says who asks. */
public enum Tool {
    LIST_TABLES(
            "listTables",
            "Finds the tables that you may query. Give words from the question, in any language, to get the best few.",
            """
            {"type": "object", "properties": {
              "search": {"type": "string", "description": "Words to look for in names and descriptions. Leave it out to list every table."}}}
            """),
    DESCRIBE_TABLES(
            "describeTables",
            "Gives the columns, keys and example values of some tables. Use it before you write SQL on them.",
            """
            {"type": "object", "required": ["tables"], "properties": {
              "tables": {"type": "array", "items": {"type": "string"}, "description": "Names from listTables."}}}
            """),
    FIND_VALUES("findValues", "Finds how a column spells a value, such as a name, a city or a status.", """
            {"type": "object", "required": ["table", "column"], "properties": {
              "table": {"type": "string"},
              "column": {"type": "string"},
              "search": {"type": "string", "description": "Words that the value contains, in any case. Leave it out for the most frequent values."}}}
            """),
    EXECUTE_SQL(
            "executeSql",
            "Runs one read-only %s SELECT and gives its first rows. Rows are filtered and values masked for the user automatically.",
            """
            {"type": "object", "required": ["sql"], "properties": {"sql": {"type": "string", "description": "One SELECT."}}}
            """),
    QUERY_METRICS(
            "queryMetrics",
            "Computes the company's own metrics by some dimensions, and finds the joins itself. Prefer it when a metric fits the question.",
            """
            {"type": "object", "required": ["metrics"], "properties": {
              "metrics": {"type": "array", "items": {"type": "string"}, "description": "Names of metrics."},
              "dimensions": {"type": "array", "items": {"type": "string"}, "description": "Columns to group by, each as table.column."},
              "filters": {"type": "array", "items": {"type": "string"}, "description": "SQL conditions on rows, with each column as table.column. For time, use timeRange."},
              "timeGrain": {"type": "string", "enum": ["day", "week", "month", "quarter", "year"]},
              "timeRange": {"type": "object", "description": "Limits each metric by its own time.", "properties": {
                "from": {"type": "string", "description": "The first day, as 2027-01-01."},
                "to": {"type": "string", "description": "The first day that does not count."}}},
              "timeDimension": {"type": "string", "description": "The table.column for timeGrain, if not the metric's own."},
              "having": {"type": "array", "items": {"type": "string"}, "description": "SQL conditions on metrics, as revenue > 1000."},
              "orderBy": {"type": "array", "items": {"type": "string"}, "description": "Names of metrics or dimensions; -revenue descends."},
              "limit": {"type": "integer", "description": "The most rows."},
              "via": {"type": "array", "items": {"type": "string"}, "description": "Foreign keys to follow, as table.column, if a join is ambiguous."}}}
            """);

    private final String toolName;
    private final String description;
    private final String parameters;

    Tool(String toolName, String description, String parameters) {
        this.toolName = toolName;
        this.description = description;
        this.parameters = parameters;
    }

    public String toolName() {
        return toolName;
    }

    /** For the source that has this name. */
    public String description(String product) {
        return description.formatted(product);
    }

    /** A JSON Schema. */
    public String parameters() {
        return parameters;
    }

    /** All three as JSON, in the form of OpenAI's functions. */
    public String declaration(String product) {
        return "{\"name\": %s, \"description\": %s, \"parameters\": %s}"
                .formatted(Json.write(toolName), Json.write(description(product)), parameters);
    }

    /** A mistake of the model's comes back as an output that says how to mend it. It throws only if the asker stops. */
    public static ToolOutput call(Asker asker, String name, String arguments) {
        try {
            return named(name).run(asker, Fields.parse(arguments.isBlank() ? "{}" : arguments));
        } catch (RuntimeException e) {
            asker.stop().check();
            return ToolOutput.of(Problem.of(e));
        }
    }

    private ToolOutput run(Asker asker, Fields arguments) {
        return switch (this) {
            case LIST_TABLES -> {
                String search = arguments.only("search").optionalText("search").orElse("");
                yield ToolOutput.of(
                        TableList.of(asker.model(), search) + (search.isBlank() ? Briefing.reminder(asker) : ""));
            }
            case DESCRIBE_TABLES ->
                ToolOutput.of(MSchema.of(
                                asker.model(),
                                arguments.only("tables").texts("tables"),
                                table -> new MSchema.Extras(
                                        Examples.of(asker, table),
                                        asker.clearance().ownerColumn(table)))
                        + Briefing.reminder(asker));
            case FIND_VALUES ->
                ToolOutput.of(ValueSearch.of(
                        asker,
                        arguments.only("table", "column", "search").text("table"),
                        arguments.text("column"),
                        arguments.optionalText("search").orElse("")));
            case EXECUTE_SQL ->
                ToolOutput.of(QueryResult.of(asker, arguments.only("sql").text("sql"), asker.previewRows()));
            case QUERY_METRICS -> ToolOutput.of(QueryResult.of(asker, metricRequest(arguments), asker.previewRows()));
        };
    }

    /** Reads the arguments of {@link #QUERY_METRICS}. */
    public static MetricRequest metricRequest(Fields arguments) {
        arguments.only(
                "metrics",
                "dimensions",
                "filters",
                "timeGrain",
                "timeDimension",
                "timeRange",
                "via",
                "having",
                "orderBy",
                "limit");
        Fields range = arguments.object("timeRange").only("from", "to");
        return new MetricRequest(
                arguments.texts("metrics"),
                arguments.texts("dimensions"),
                arguments.texts("filters"),
                arguments.optionalText("timeGrain").orElse(null),
                arguments.optionalText("timeDimension").orElse(null),
                TimeRange.parse(
                        range.optionalText("from").orElse(null),
                        range.optionalText("to").orElse(null)),
                arguments.texts("via"),
                arguments.texts("having"),
                arguments.texts("orderBy"),
                arguments.count("limit").orElse(null));
    }

    public static Tool named(String name) {
        return Stream.of(values())
                .filter(tool -> tool.toolName.equals(name))
                .findFirst()
                .orElseThrow(() -> new AmbitException(SqlState.UNKNOWN_FUNCTION, "there is no such tool")
                        .withHint("Use one of: "
                                + Stream.of(values()).map(Tool::toolName).collect(joining(", ")) + "."));
    }
}
