package dev.ambit.server;

import dev.ambit.core.model.ModelDocument;
import io.javalin.config.RoutesConfig;

/** One way into a server. */
public interface Entrance extends AutoCloseable {
    /** Throws if this entrance's section of the model is wrong, which keeps that model out of force. */
    default void check(ModelDocument document) {}

    /** Called once, before the server listens. */
    void open(ServerContext server, RoutesConfig routes);

    /** Called every second, to close what lies idle. */
    default void sweep() {}

    /** Called after the last request, and also if the server could not start. */
    @Override
    void close();
}
