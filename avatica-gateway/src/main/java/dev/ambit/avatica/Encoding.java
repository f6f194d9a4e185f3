package dev.ambit.avatica;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import io.javalin.http.Context;
import java.io.IOException;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/** The protocol's two forms. The stock client labels both alike, so the first byte tells them apart. */
enum Encoding {
    JSON,
    PROTOBUF;

    private static final ProtobufTranslation TRANSLATION = new ProtobufTranslationImpl();

    /** A protobuf request begins with a line feed, its name's length and then "org", so JSON may begin with one too. */
    static Encoding of(byte[] body) {
        return body.length > 2 && body[0] == '\n' && body[2] == 'o' ? PROTOBUF : JSON;
    }

    Service.Request decode(byte[] body) {
        try {
            return requireNonNull(
                    this == JSON
                            ? JsonService.MAPPER.readValue(body, Service.Request.class)
                            : TRANSLATION.parseRequest(body));
        } catch (IOException | RuntimeException e) {
            throw new AmbitException(SqlState.PROTOCOL_VIOLATION, "the body is not an Avatica request");
        }
    }

    void send(Context request, Service.Response response) throws IOException {
        byte[] body = this == JSON
                ? JsonService.MAPPER.writeValueAsBytes(response)
                : new ProtobufReplies(TRANSLATION).encode(response);
        request.contentType(this == JSON ? "application/json" : "application/octet-stream");
        request.res().setContentLength(body.length);
        request.res().getOutputStream().write(body);
    }
}
