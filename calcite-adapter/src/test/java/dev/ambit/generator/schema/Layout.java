package dev.ambit.generator.schema;

import dev.ambit.generator.SeenTable;

/**
 * How the source keeps a table. In each script, {@code ${name}} is what the model lists, {@code ${store}} takes the rows, and
 * a child table, if any, is {@code ${child}}.
 */
enum Layout {
    PLAIN(SeenTable.Nature.KEYED, "CREATE TABLE ${store} (${columns}, PRIMARY KEY (id))"),
    HEAP(SeenTable.Nature.KEYLESS, "CREATE TABLE ${store} (${columns})"),
    PARTITIONED_BY_KEY(SeenTable.Nature.KEYED, """
        CREATE TABLE ${store} (${columns}, PRIMARY KEY (id)) PARTITION BY RANGE (id);
        CREATE TABLE ${child} PARTITION OF ${store} FOR VALUES FROM (1) TO (8);
        CREATE TABLE ${other} PARTITION OF ${store} DEFAULT"""),
    PARTITIONED_BY_DEPARTMENT(SeenTable.Nature.KEYLESS, """
        CREATE TABLE ${store} (${columns}) PARTITION BY LIST (dept_id);
        CREATE TABLE ${child} PARTITION OF ${store} FOR VALUES IN (2, 3, 14);
        CREATE TABLE ${other} PARTITION OF ${store} DEFAULT"""),
    INHERITED(SeenTable.Nature.INHERITED, """
        CREATE TABLE ${store} (${columns}, PRIMARY KEY (id));
        CREATE TABLE ${child} (archived date) INHERITS (${store})"""),
    VIEW(SeenTable.Nature.KEYLESS, """
        CREATE TABLE ${store} (${columns}, PRIMARY KEY (id));
        CREATE VIEW ${name} AS SELECT * FROM ${store} WHERE upper(lower(upper(lower(upper(label))))) = 'OPEN'"""),
    JOINING_VIEW(SeenTable.Nature.KEYLESS, """
        CREATE TABLE ${store} (${columns}, PRIMARY KEY (id));
        CREATE VIEW ${name} AS SELECT s.* FROM ${store} s JOIN open_labels ON word = label"""),
    VIEW_OF_A_VIEW(SeenTable.Nature.KEYLESS, """
        CREATE TABLE ${store} (${columns}, PRIMARY KEY (id));
        CREATE VIEW ${other} AS SELECT * FROM ${store} WHERE label IN (SELECT word FROM open_labels);
        CREATE VIEW ${name} AS SELECT * FROM ${other} WHERE id < 8 UNION ALL SELECT * FROM ${other} WHERE id >= 8"""),
    /** It has {@link Content#CARD} for its only further column. */
    FAILING_VIEW(SeenTable.Nature.FAILING, """
        CREATE TABLE ${store} (${columns}, PRIMARY KEY (id));
        CREATE VIEW ${name} AS SELECT id, parent_id, dept_id, owner_id, label, card::int8 AS card FROM ${store}
          WHERE label = 'open'"""),
    /** Likewise, but it is the column's mask that fails. */
    FAILING_MASK(SeenTable.Nature.FAILING, "CREATE TABLE ${store} (${columns}, PRIMARY KEY (id))");

    final SeenTable.Nature nature;
    final String script;

    Layout(SeenTable.Nature nature, String script) {
        this.nature = nature;
        this.script = script;
    }

    /** Each view leaves out the rows whose label is not "open". */
    boolean isView() {
        return script.contains("CREATE VIEW");
    }
}
