package dev.ambit.cli;

import dev.ambit.agent.mcp.StdioMcp;
import dev.ambit.core.Origin;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "mcp",
        description = "Serve the agent's tools by MCP on standard input and output, as a user.",
        sortOptions = false)
final class McpCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    Asking asking = new Asking();

    McpCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        return asking.withEngine("mcp", (engine, document) -> {
            StdioMcp.serve(engine, new Origin(asking.user, "mcp"), terminal.in(), terminal.out());
            return 0;
        });
    }
}
