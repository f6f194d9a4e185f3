package dev.ambit.server.settings;

import dev.ambit.core.model.Node;
import java.time.Duration;

/**
 * What one request or one user may take.
 *
 * @param idle after which an unused statement is closed
 * @param stop how long a stopping server waits for running queries
 * @param pgIdle after which a silent connection over PostgreSQL's protocol is closed
 */
public record ServerLimits(
        int requestBytes,
        int frameRows,
        int frameBytes,
        int connectionsPerUser,
        int statementsPerUser,
        int queriesPerUser,
        int requestsPerMinute,
        Duration idle,
        Duration stop,
        int pgConnections,
        Duration pgIdle) {
    private static final int MIB = 1 << 20;
    private static final int MOST = 1_000_000;
    private static final int DAY_SECONDS = 86_400;

    static ServerLimits read(Node limits, int poolSize) {
        limits.withKeys(
                "requestBytes",
                "frameRows",
                "frameBytes",
                "connectionsPerUser",
                "statementsPerUser",
                "queriesPerUser",
                "requestsPerMinute",
                "idleSeconds",
                "stopSeconds",
                "pgConnections",
                "pgIdleSeconds");
        return new ServerLimits(
                (int) limits.number("requestBytes", 4L * MIB, 1024, 256L * MIB),
                (int) limits.number("frameRows", 5000, 1, MOST),
                (int) limits.number("frameBytes", MIB, 1, 256L * MIB),
                (int) limits.number("connectionsPerUser", 100, 1, MOST),
                (int) limits.number("statementsPerUser", 200, 1, MOST),
                (int) limits.number("queriesPerUser", Math.max(1, poolSize / 2), 1, poolSize),
                (int) limits.number("requestsPerMinute", 600, 1, MOST),
                Duration.ofSeconds(limits.number("idleSeconds", 600, 1, DAY_SECONDS)),
                Duration.ofSeconds(limits.number("stopSeconds", 20, 0, DAY_SECONDS)),
                (int) limits.number("pgConnections", 500, 1, MOST),
                Duration.ofSeconds(limits.number("pgIdleSeconds", 3600, 1, DAY_SECONDS)));
    }
}
