package dev.ambit.avatica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.proto.Responses;
import org.junit.jupiter.api.Test;

/** Go's driver reads a value by its column's {@code Rep}, and Python's phoenixdb by its JDBC type. This reads the wire as they do. */
class OtherClientTest {
    private static ByteString call(AvaticaFixture gateway, MessageLite request)
            throws IOException, InterruptedException {
        byte[] body = Common.WireMessage.newBuilder()
                .setName(request.getClass().getName())
                .setWrappedMessage(request.toByteString())
                .build()
                .toByteArray();
        HttpRequest post = HttpRequest.newBuilder(URI.create(gateway.server().url() + "/avatica"))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("clerk:" + Web.PASSWORD).getBytes(UTF_8)))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        Common.WireMessage reply = Common.WireMessage.parseFrom(HttpClient.newHttpClient()
                .send(post, HttpResponse.BodyHandlers.ofByteArray())
                .body());
        assertThat(reply.getName()).as(reply.getWrappedMessage().toStringUtf8()).doesNotContain("Error");
        return reply.getWrappedMessage();
    }

    @Test
    void numbersAndParametersHaveExactTypes() throws Exception {
        try (AvaticaFixture gateway = AvaticaFixture.start(new Office().model())) {
            call(
                    gateway,
                    Requests.OpenConnectionRequest.newBuilder()
                            .setConnectionId("c")
                            .build());
            Common.StatementHandle statement = Responses.PrepareResponse.parseFrom(call(
                            gateway,
                            Requests.PrepareRequest.newBuilder()
                                    .setConnectionId("c")
                                    .setSql(
                                            "SELECT id::int2, id, id::int8, 1.5::real, 2.5::float8, 1.25 FROM note WHERE id > ? AND region = ?")
                                    .build()))
                    .getStatement();
            assertThat(statement.getSignature().getParametersList())
                    .extracting(Common.AvaticaParameter::getParameterType)
                    .containsExactly(java.sql.Types.INTEGER, java.sql.Types.VARCHAR);

            Responses.ResultSetResponse result = Responses.ExecuteResponse.parseFrom(call(
                            gateway,
                            Requests.ExecuteRequest.newBuilder()
                                    .setStatementHandle(statement)
                                    .setHasParameterValues(true)
                                    .addParameterValues(Common.TypedValue.newBuilder()
                                            .setType(Common.Rep.LONG)
                                            .setNumberValue(1))
                                    .addParameterValues(Common.TypedValue.newBuilder()
                                            .setType(Common.Rep.STRING)
                                            .setStringValue("east"))
                                    .build()))
                    .getResults(0);
            for (Common.Signature signature : List.of(statement.getSignature(), result.getSignature())) {
                assertThat(signature.getColumnsList())
                        .extracting(column -> column.getType().getRep().name())
                        .containsExactly("SHORT", "INTEGER", "LONG", "FLOAT", "DOUBLE", "STRING");
            }
            assertThat(result.getFirstFrame().getRowsList()).hasSize(1);
            List<Common.TypedValue> cells = Lists.transform(
                    result.getFirstFrame().getRows(0).getValueList(), Common.ColumnValue::getScalarValue);
            assertThat(cells.subList(0, 3))
                    .extracting(Common.TypedValue::getNumberValue)
                    .containsOnly(4L);
            assertThat(Float.intBitsToFloat((int) cells.get(3).getNumberValue()))
                    .isEqualTo(1.5f);
            assertThat(cells.subList(3, 5))
                    .extracting(Common.TypedValue::getDoubleValue)
                    .containsExactly(1.5, 2.5);
            assertThat(cells.get(5).getStringValue()).isEqualTo("1.25");
        }
    }
}
