package dev.ambit.agent.mcp;

import dev.ambit.agent.Asker;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.Map;

/** Who sent one message. {@code session} tells one user's clients apart, and is empty if the client names none. */
record Peer(Asker asker, String session) {
    private static final String KEY = Peer.class.getName();

    record Name(String user, String session) {}

    static Peer of(McpTransportContext context) {
        return (Peer) context.get(KEY);
    }

    McpTransportContext asContext() {
        return McpTransportContext.create(Map.of(KEY, this));
    }

    Name name() {
        return new Name(asker.origin().user().key(), session);
    }
}
