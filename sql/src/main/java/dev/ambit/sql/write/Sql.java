package dev.ambit.sql.write;

import java.util.List;

/** Text that is put together only at the end, when it is known which of a subquery's columns are used. */
public interface Sql {
    void writeTo(Output out);

    static Sql text(String text) {
        return out -> out.append(text);
    }

    /** A template with each {@code %} replaced by the next part. */
    static Sql format(String template, Sql... parts) {
        return out -> {
            int copied = 0;
            for (Sql part : parts) {
                int mark = template.indexOf('%', copied);
                out.append(template.substring(copied, mark));
                part.writeTo(out);
                copied = mark + 1;
            }
            out.append(template.substring(copied));
        };
    }

    static Sql join(String separator, List<? extends Sql> parts) {
        List<Sql> fixed = List.copyOf(parts);
        return out -> {
            for (int i = 0; i < fixed.size(); i++) {
                out.append(i == 0 ? "" : separator);
                fixed.get(i).writeTo(out);
            }
        };
    }

    default Sql then(String suffix) {
        return out -> {
            writeTo(out);
            out.append(suffix);
        };
    }
}
