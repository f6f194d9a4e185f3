package dev.ambit.pgwire.protocol;

import com.google.common.primitives.Ints;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Cuts a client's bytes into frames, and turns to TLS if the client asks for it first or begins with it. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel.
public final class Framer extends ByteToMessageDecoder {
    private static final int ASKS_FOR_TLS = 80_877_103;
    private static final int ASKS_FOR_GSS = 80_877_104;
    private static final byte TLS_HANDSHAKE = 0x16;
    private static final String PROTOCOL_NAME = "postgresql";

    /** Room for a token with many claims. */
    private static final int BYTES_BEFORE_SIGN_IN = 32 << 10;

    private final @Nullable SSLContext tls;
    private final Set<Integer> asked = new HashSet<>();
    private volatile int mostBytes = BYTES_BEFORE_SIGN_IN;
    private boolean started;
    private boolean broken;

    public Framer(@Nullable SSLContext tls) {
        this.tls = tls;
    }

    /** Sets the longest message from now on. */
    public void allow(int bytes) {
        mostBytes = bytes;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        int typeBytes = started ? 1 : 0;
        if (broken) {
            in.skipBytes(in.readableBytes());
        } else if (!started
                && asked.isEmpty()
                && tls != null
                && in.isReadable()
                && in.getByte(in.readerIndex()) == TLS_HANDSHAKE) {
            beginDirectly(context, tls, in);
        } else if (in.readableBytes() >= typeBytes + Integer.BYTES) {
            int length = in.getInt(in.readerIndex() + typeBytes);
            if (started && in.getByte(in.readerIndex()) == Frame.FIRST) {
                throw refuse("a message has no type");
            } else if (length < (started ? Integer.BYTES : 2 * Integer.BYTES)) {
                throw refuse("a message has an impossible length");
            } else if (length > mostBytes) {
                throw refuse("a message is longer than " + mostBytes + " bytes");
            } else if (in.readableBytes() >= typeBytes + length) {
                char type = started ? (char) in.readUnsignedByte() : Frame.FIRST;
                byte[] body = new byte[length - Integer.BYTES];
                in.skipBytes(Integer.BYTES).readBytes(body);
                if (started || !negotiates(context, Ints.fromByteArray(body), in)) {
                    started = true;
                    out.add(new Frame(type, body));
                }
            }
        }
    }

    private boolean negotiates(ChannelHandlerContext context, int code, ByteBuf rest) {
        if (code != ASKS_FOR_TLS && code != ASKS_FOR_GSS) {
            return false;
        } else if (!asked.add(code) || rest.isReadable()) {
            // Bytes that came in the clear behind the request would pass for encrypted ones.
            throw refuse("a request for encryption must stand alone");
        }
        SSLContext offered = code == ASKS_FOR_TLS ? tls : null;
        if (offered != null) {
            context.pipeline().addFirst(new SslHandler(engine(offered), /* startTls= */ true));
        }
        context.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {(byte) (offered == null ? 'N' : 'S')}));
        return true;
    }

    /** A client that begins with TLS must name the protocol in it. Else a connection that was meant for another service could be led here. */
    private void beginDirectly(ChannelHandlerContext context, SSLContext offered, ByteBuf in) {
        asked.addAll(List.of(ASKS_FOR_TLS, ASKS_FOR_GSS));
        SslHandler handler = new SslHandler(engine(offered));
        handler.handshakeFuture().addListener(done -> {
            if (!PROTOCOL_NAME.equals(handler.engine().getApplicationProtocol())) {
                broken = true;
                context.close();
            }
        });
        ByteBuf hello = Unpooled.copiedBuffer(in);
        in.skipBytes(in.readableBytes());
        context.pipeline().addFirst(handler);
        context.pipeline().fireChannelRead(hello);
    }

    private static SSLEngine engine(SSLContext offered) {
        SSLEngine engine = offered.createSSLEngine();
        engine.setUseClientMode(false);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setApplicationProtocols(new String[] {PROTOCOL_NAME});
        engine.setSSLParameters(parameters);
        return engine;
    }

    private Fatal refuse(String cause) {
        broken = true;
        return Fatal.violation(cause);
    }
}
