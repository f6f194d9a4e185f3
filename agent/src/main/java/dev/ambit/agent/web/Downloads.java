package dev.ambit.agent.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.io.FileBackedOutputStream;
import dev.ambit.agent.Asker;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.json.Fields;
import dev.ambit.core.Answer;
import dev.ambit.core.Query;
import dev.ambit.core.text.Csv;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.ResultColumn;
import io.javalin.http.Context;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's whole result as a file. */
final class Downloads {
    private static final String CSV = "text/csv; charset=utf-8";
    private static final int MOST_BYTES_IN_MEMORY = 4 << 20;

    private Downloads() {}

    /** Sends each row as it comes, so a failure midway can only drop the connection. */
    static void streamCsv(Context request, Asker asker, Query query) throws IOException {
        try (Answer answer = asker.run(query)) {
            attach(request, CSV, "result.csv");
            writeCsv(answer, request.res().getOutputStream());
        }
    }

    /** Makes the whole file before it sends any of it, so that a failure can say why. */
    static void serve(Api.Call call, Asker asker) throws IOException {
        Fields body = call.body().only("sql", "format");
        String format = body.text("format");
        if (!List.of("csv", "xlsx").contains(format)) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "\"format\" must be csv or xlsx");
        }
        FileBackedOutputStream file = new FileBackedOutputStream(MOST_BYTES_IN_MEMORY);
        try {
            try (Answer answer = asker.run(asker.query(body.text("sql"), Query.Options.NONE))) {
                if (format.equals("csv")) {
                    writeCsv(answer, file);
                } else {
                    Spreadsheet.write(answer, file);
                }
            } catch (IOException e) {
                throw new AmbitException(SqlState.IO_ERROR, "the server has no room for the file", e);
            }
            attach(call.request(), format.equals("csv") ? CSV : Spreadsheet.TYPE, "result." + format);
            file.asByteSource().copyTo(call.request().res().getOutputStream());
        } finally {
            file.reset();
        }
    }

    private static void attach(Context request, String type, String name) {
        request.contentType(type).header("Content-Disposition", "attachment; filename=\"" + name + "\"");
    }

    /** The byte-order mark has spreadsheets read it as UTF-8. */
    private static void writeCsv(Answer answer, OutputStream bytes) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8)).append('\uFEFF');
        Csv csv = new Csv(out, Lists.transform(answer.columns(), ResultColumn::label));
        while (answer.next()) {
            List<@Nullable String> cells = QueryResult.cells(answer);
            for (int i = 0; i < cells.size(); i++) {
                csv.cell(cells.get(i), answer.columns().get(i).type().isNumber());
            }
            csv.endRow();
        }
        out.flush();
    }
}
