package dev.ambit.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.ambit.Result;
import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object with {@code columns}, {@code rows} and {@code notices}. Rows are lists, since labels may repeat. If
 * the query fails midway the object stays open, so that no parser takes a part for the whole.
 */
final class JsonFormat {
    private JsonFormat() {}

    static void write(Result result, Writer out) throws IOException {
        List<Result.Column> columns = result.columns();
        JsonGenerator json = new JsonFactory().createGenerator(out);
        json.writeStartObject();
        writeTexts(json, "columns", columns.stream().map(Result.Column::label).toList());
        json.writeArrayFieldStart("rows");
        while (result.next()) {
            json.writeStartArray();
            for (int i = 0; i < columns.size(); i++) {
                writeValue(json, columns.get(i), Format.text(result, i, columns.get(i)));
            }
            json.writeEndArray();
        }
        json.writeEndArray();
        writeTexts(json, "notices", result.notices());
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }

    private static void writeValue(JsonGenerator json, Result.Column column, @Nullable String text) throws IOException {
        if (text == null) {
            json.writeNull();
        } else if (column.javaClass() == Boolean.class) {
            json.writeBoolean(Boolean.parseBoolean(text));
        } else if (Format.isNumber(column, text)) {
            json.writeNumber(text);
        } else {
            writeText(json, text);
        }
    }

    private static void writeTexts(JsonGenerator json, String name, List<String> texts) throws IOException {
        json.writeArrayFieldStart(name);
        for (String text : texts) {
            writeText(json, text);
        }
        json.writeEndArray();
    }

    /** JSON lets some control characters stand raw. Escaping them too changes no value. */
    private static void writeText(JsonGenerator json, String text) throws IOException {
        json.writeRawValue(
                '"' + Printable.line(new String(JsonStringEncoder.getInstance().quoteAsString(text))) + '"');
    }
}
