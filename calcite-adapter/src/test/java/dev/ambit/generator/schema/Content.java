package dev.ambit.generator.schema;

import com.google.common.base.Splitter;
import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.List;

/**
 * What a column is called and what it holds.
 *
 * @param values between bars; no generated expression fails on these
 * @param poisons between bars; these are only ever hidden
 */
record Content(String name, ValueKind kind, String type, String values, String poisons) {
    private static final String WORDS = "paid|web|gold|Gold|上海|it's||école|Zoë";
    private static final String SECRETS = "secret|secret|secret-one|secret-one|secret-two";
    private static final String DAYS = "2020-02-29|2019-12-31|2021-06-01|2024-01-15";
    private static final String TIMES = "2020-01-01 12:00|2020-02-29|2021-06-01 08:30|2024-01-15 23:59";
    private static final String NUMBER = "7777777";

    static final Content ID =
            new Content("id", ValueKind.INT, "int4", "1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|40", NUMBER);
    static final Content PARENT = new Content("parent_id", ValueKind.INT, "int4", ID.values, NUMBER);
    static final Content DEPARTMENT = new Content("dept_id", ValueKind.INT, "int4", "1|2|2|3|4|8|9|14", NUMBER);
    static final Content OWNER = new Content("owner_id", ValueKind.INT, "int8", "1|3|4|4|14", NUMBER);
    static final Content LABEL = new Content("label", ValueKind.TEXT, "text", "open|open|closed", SECRETS);

    /** Only some tables have it. */
    static final Content TENANT = new Content("tenant_id", ValueKind.INT, "int4", "1|1|1|2", NUMBER);

    /** A {@link WiderView} sees it. */
    static final Content GRADE = new Content("grade", ValueKind.TEXT, "text", WORDS, SECRETS);

    /** A view or a mask casts it to a number. */
    static final Content CARD = new Content("card", ValueKind.INT, "text", "138001300", NUMBER);

    static final List<Content> FREE = List.of(
            new Content("quantity", ValueKind.INT, "int4", "0|1|3|4|14|40", NUMBER),
            new Content("stock", ValueKind.INT, "int8", "0|1|3|4|-7", NUMBER),
            new Content("status", ValueKind.TEXT, "text", WORDS, SECRETS),
            new Content("city", ValueKind.TEXT, "varchar(60)", WORDS, SECRETS),
            new Content("备注 Note", ValueKind.TEXT, "varchar", WORDS, SECRETS),
            new Content("amount", ValueKind.DECIMAL, "numeric(12, 2)", "0|2.5|1500.5|9000|12.34", "NaN"),
            new Content("worth", ValueKind.DECIMAL, "numeric", "0.0|2.50|1500.5|77.125|-3", "NaN|1e400"),
            new Content("discount", ValueKind.FLOAT, "float8", "0|0.125|0.5|3", "1e308"),
            new Content("due", ValueKind.DATE, "date", DAYS, "infinity|5874897-12-31"),
            new Content("created", ValueKind.TIME, "timestamp", TIMES, "infinity|294276-12-31 01:00"),
            new Content("opened", ValueKind.TIME, "timestamptz", TIMES, "infinity|294276-12-31 01:00"),
            new Content(
                    "details",
                    ValueKind.JSON,
                    "jsonb",
                    "{\"rating\": 3, \"labels\": [], \"source\": \"web\"}|{\"rating\": 4, \"labels\": [1, 2]}|{}",
                    "{\"rating\": \"secret-rating\", \"labels\": 1}"),
            new Content("active", ValueKind.BOOL, "bool", "true|false", "true|false"),
            new Content("code", ValueKind.DIGITS, "text", "0|4|14|007", SECRETS),
            new Content("seen", ValueKind.STAMP, "varchar(40)", TIMES, SECRETS),
            new Content("login", ValueKind.FOLDED, "text", "Ann@x.com|ann@X.com|bob@x.com|Zoe@y.org", SECRETS));

    /** For a generated column, which is given no values. */
    Content(String name, ValueKind kind, String type) {
        this(name, kind, type, "", "");
    }

    boolean isText() {
        return kind != ValueKind.INT && (type.equals("text") || type.startsWith("varchar"));
    }

    List<String> allValues() {
        return Splitter.on('|').splitToList(values);
    }

    String value(Choices choices) {
        return choices.oneIn(8) ? null : choices.from(allValues());
    }

    String poison(Choices choices) {
        return choices.from(Splitter.on('|').splitToList(poisons));
    }
}
