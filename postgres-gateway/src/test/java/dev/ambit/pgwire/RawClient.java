package dev.ambit.pgwire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.ambit.fixture.Web;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.StringJoiner;

/** Sends the protocol's messages as a test spells them, right or wrong. */
final class RawClient implements AutoCloseable {
    private final Socket socket;
    private final DataInputStream in;

    RawClient(GatewayFixture gateway) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), gateway.port());
        socket.setSoTimeout(60_000);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static RawClient signedIn(GatewayFixture gateway, String user) throws IOException {
        RawClient client = new RawClient(gateway)
                .start(3 << 16, "user", user, "options", "-c client_min_messages=warning", "")
                .send('p', Web.PASSWORD);
        assertThat(client.untilReady()).endsWith("Z:I");
        return client;
    }

    RawClient start(Object... fields) throws IOException {
        byte[] body = bytes(fields);
        return write(bytes(body.length + 4, body));
    }

    RawClient send(char type, Object... fields) throws IOException {
        byte[] body = bytes(fields);
        return write(bytes(type, body.length + 4, body));
    }

    RawClient write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
        return this;
    }

    RawClient finish() throws IOException {
        socket.shutdownOutput();
        return this;
    }

    /** Each message's type, with an error's SQLSTATE, a tag, a status or a row's first value; and "closed" at the end of the stream. */
    String untilReady() throws IOException {
        StringJoiner all = new StringJoiner(" ");
        int type;
        do {
            type = in.read();
            all.add(type < 0 ? "closed" : (char) type + detail(type, in.readNBytes(in.readInt() - 4)));
        } while (type >= 0 && type != 'Z');
        return all.toString();
    }

    static byte[] bytes(Object... fields) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        for (Object field : fields) {
            if (field instanceof String text) {
                out.write((text + '\0').getBytes(UTF_8));
            } else if (field instanceof Integer number) {
                out.writeInt(number);
            } else if (field instanceof Short number) {
                out.writeShort(number);
            } else if (field instanceof Character letter) {
                out.writeByte(letter);
            } else {
                out.write((byte[]) field);
            }
        }
        return out.toByteArray();
    }

    private static String detail(int type, byte[] body) {
        String text = new String(body, ISO_8859_1);
        return switch (type) {
            case 'E', 'N' -> ":" + text.substring(text.indexOf("\0C") + 2).substring(0, 5);
            case 'C', 'Z' -> ":" + text.replace("\0", "");
            case 'D' ->
                ":" + text.substring(6, 6 + Math.max(0, ByteBuffer.wrap(body).getInt(2)));
            case 't' -> ":" + (body.length > 2 ? ByteBuffer.wrap(body).getInt(2) : "");
            default -> "";
        };
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
