package dev.ambit.agent.web;

import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.mcp.HttpMcp;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.server.Entrance;
import dev.ambit.server.ServerContext;
import io.javalin.config.RoutesConfig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The page, the API and MCP on a server. */
public final class WebEntrance implements Entrance {
    /** Accounts that the page offers with one click. */
    record Demo(List<String> accounts, String password) {}

    /** What the page needs to know before anybody has signed in. */
    record Site(@Nullable Demo demo, boolean oidc) {}

    private final @Nullable Demo demo;
    private @Nullable ChatRoutes chat;

    public WebEntrance() {
        this(null);
    }

    private WebEntrance(@Nullable Demo demo) {
        this.demo = demo;
    }

    /** The page tells everybody this password. */
    public static WebEntrance forDemo(List<String> accounts, String password) {
        return new WebEntrance(new Demo(accounts, password));
    }

    @Override
    public void check(ModelDocument document) {
        AgentSettings.read(document);
    }

    @Override
    public void open(ServerContext server, RoutesConfig routes) {
        Api api = new Api(server, routes);
        Page.addTo(routes);
        routes.get(
                "/api/site",
                request -> Api.send(
                        request, new Site(demo, server.model().settings().oidc() != null)));
        ResourceMetadata.addTo(routes, server);
        DataRoutes.addTo(api);
        chat = new ChatRoutes(api);

        HttpMcp mcp = new HttpMcp(server.model().current().engine().sourceProduct());
        api.post("/mcp", call -> mcp.serve(call.request(), server.body(call.request()), call.asker("mcp")));
        routes.get("/mcp", HttpMcp::refuseMethod);
        routes.delete("/mcp", HttpMcp::refuseMethod);
    }

    @Override
    public void close() {
        if (chat != null) {
            chat.close();
        }
    }
}
