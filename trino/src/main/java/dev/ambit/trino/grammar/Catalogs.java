package dev.ambit.trino.grammar;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;

/**
 * How Ambit names a schema in Trino, where each belongs to a catalog. One in the URL's catalog goes by its own name, such as
 * {@code sales}. Any other has its catalog first, as {@code crm.public} has.
 *
 * @param own the URL's catalog
 */
public record Catalogs(String own) {
    /** Ambit's name for a schema, from what a person wrote. */
    public String schemaNamed(String written) {
        String name = written.toLowerCase(Locale.ROOT);
        String rest = name.substring(name.indexOf('.') + 1);
        return name.startsWith(own + ".") && !rest.contains(".") ? rest : name;
    }

    /** The catalog and the schema that such a name stands for. */
    public List<String> locate(String schema) {
        List<String> parts = partsOf(schema);
        return parts.size() == 1 ? List.of(own, schema) : parts;
    }

    /** A schema's own name may hold dots, and a catalog's may not. */
    public static List<String> partsOf(String schema) {
        return Splitter.on('.').limit(2).splitToList(schema);
    }

    /** It shows every user's queries, with the policies and their values in them. */
    public boolean isSystem(String schema) {
        return locate(schema).get(0).equals("system");
    }
}
