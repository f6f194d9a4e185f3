package dev.ambit.cli;

import dev.ambit.agent.web.WebEntrance;
import dev.ambit.server.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serve a model to users who sign in.", sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            required = true,
            description = "The model. It is read again when it changes.")
    Path model = Path.of("");

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen; loopback by default.")
    InetAddress host = InetAddress.getLoopbackAddress();

    @Mixin
    Serving serving = new Serving();

    @Option(names = "--allow-plaintext", description = "Serve another address than loopback without TLS.")
    boolean allowPlaintext;

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Serving.turnOnLogs();
        Server server = serving.start(model, host, allowPlaintext, new WebEntrance());
        terminal.out()
                .append("Ambit is serving.\n")
                .append(serving.addresses(server, null))
                .flush();
        server.awaitStop();
        return 0;
    }
}
