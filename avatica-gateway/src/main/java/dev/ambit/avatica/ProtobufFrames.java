package dev.ambit.avatica;

import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Responses;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Writes a fetched frame with each value once. Avatica's own encoder repeats it in a field that clients have not read since
 * version 1.8, and decoding is most of a client's time.
 */
final class ProtobufFrames {
    private ProtobufFrames() {}

    static byte[] encode(Meta.Frame frame) {
        Common.Frame.Builder rows =
                Common.Frame.newBuilder().setOffset(frame.offset).setDone(frame.done);
        for (Object row : frame.rows) {
            Common.Row.Builder cells = Common.Row.newBuilder();
            for (Object value : (Object[]) row) {
                cells.addValue(cell(value));
            }
            rows.addRows(cells);
        }
        return Common.WireMessage.newBuilder()
                .setName(Responses.FetchResponse.class.getName())
                .setWrappedMessage(Responses.FetchResponse.newBuilder()
                        .setFrame(rows)
                        .build()
                        .toByteString())
                .build()
                .toByteArray();
    }

    private static Common.ColumnValue.Builder cell(@Nullable Object value) {
        Common.ColumnValue.Builder cell = Common.ColumnValue.newBuilder();
        if (value instanceof List<?> elements) {
            elements.forEach(element -> cell.addArrayValue(scalar(element)));
            return cell.setHasArrayValue(true);
        }
        return cell.setScalarValue(scalar(value));
    }

    private static Common.TypedValue.Builder scalar(@Nullable Object value) {
        Common.TypedValue.Builder scalar = Common.TypedValue.newBuilder();
        TypedValue.toProto(scalar, value);
        return scalar;
    }
}
