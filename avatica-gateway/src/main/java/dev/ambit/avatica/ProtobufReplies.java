package dev.ambit.avatica;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import java.io.IOException;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Responses;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.Service;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Writes replies as Avatica's own encoder does, but for three things.
 *
 * <ul>
 *   <li>A frame has each value once. Avatica repeats it in a field that clients have not read since version 1.8, and decoding is most of a
 *       client's time.
 *   <li>A decimal column has the {@code Rep} of a string, which is how its values travel. Go's driver reads a {@code NUMBER} as 0, and
 *       Java's does not know {@code BIG_DECIMAL}.
 *   <li>A {@code REAL} is in two fields, since Python's phoenixdb reads it from that of a double.
 * </ul>
 */
record ProtobufReplies(ProtobufTranslation stock) {
    byte[] encode(Service.Response response) throws IOException {
        if (response instanceof Service.FetchResponse fetch && fetch.frame != null) {
            return wrapped(Responses.FetchResponse.newBuilder()
                    .setFrame(frame(fetch.frame))
                    .build());
        } else if (response instanceof Service.PrepareResponse) {
            Responses.PrepareResponse.Builder reply =
                    Responses.PrepareResponse.parseFrom(unwrapped(response)).toBuilder();
            nameDecimals(reply.getStatementBuilder().getSignatureBuilder());
            return wrapped(reply.build());
        } else if (response instanceof Service.ExecuteResponse execute
                && execute.results != null
                && execute.results.size() == 1) {
            return withRows(execute, execute.results.get(0));
        }
        return stock.serializeResponse(response);
    }

    private byte[] withRows(Service.ExecuteResponse execute, Service.ResultSetResponse result) throws IOException {
        Service.ResultSetResponse bare = new Service.ResultSetResponse(
                result.connectionId,
                result.statementId,
                result.ownStatement,
                result.signature,
                null,
                result.updateCount,
                result.rpcMetadata);
        Responses.ExecuteResponse.Builder reply = Responses.ExecuteResponse.parseFrom(
                unwrapped(new Service.ExecuteResponse(List.of(bare), execute.missingStatement, execute.rpcMetadata)))
                .toBuilder();
        nameDecimals(reply.getResultsBuilder(0)
                .setFirstFrame(frame(result.firstFrame))
                .getSignatureBuilder());
        return wrapped(reply.build());
    }

    private static void nameDecimals(Common.Signature.Builder signature) {
        for (Common.ColumnMetaData.Builder column : signature.getColumnsBuilderList()) {
            if (column.getType().getRep() == Common.Rep.NUMBER) {
                column.getTypeBuilder().setRep(Common.Rep.STRING);
            }
        }
    }

    private static Common.Frame.Builder frame(Meta.Frame frame) {
        Common.Frame.Builder rows =
                Common.Frame.newBuilder().setOffset(frame.offset).setDone(frame.done);
        for (Object row : frame.rows) {
            Common.Row.Builder cells = Common.Row.newBuilder();
            for (Object value : (Object[]) row) {
                cells.addValue(cell(value));
            }
            rows.addRows(cells);
        }
        return rows;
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
        return value instanceof Float real ? scalar.setDoubleValue(Double.parseDouble(real.toString())) : scalar;
    }

    private ByteString unwrapped(Service.Response response) throws IOException {
        return Common.WireMessage.parseFrom(stock.serializeResponse(response)).getWrappedMessage();
    }

    private static byte[] wrapped(MessageLite reply) {
        return Common.WireMessage.newBuilder()
                .setName(reply.getClass().getName())
                .setWrappedMessage(reply.toByteString())
                .build()
                .toByteArray();
    }
}
