package dev.ambit.core.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The logger {@code dev.ambit.audit}, at a level that keeps it off the terminal until a host asks for it. */
final class LoggerSink implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger("dev.ambit.audit");

    @Override
    public boolean isOn() {
        return LOG.isDebugEnabled();
    }

    @Override
    public void write(byte[] record) {
        LOG.debug("{}", new String(record, UTF_8));
    }

    @Override
    public boolean hasRoom() {
        return true;
    }

    @Override
    public void close() {
        // The logger is the host's.
    }
}
