package dev.ambit.cli;

import static java.util.Objects.requireNonNull;

import dev.ambit.agent.Asker;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.chat.Chat;
import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options of a command that acts as a user: which model, and who. */
final class Asking {
    interface Work {
        int run(Engine engine, ModelDocument document) throws IOException, InterruptedException;
    }

    @ArgGroup(multiplicity = "1")
    @Nullable
    ModelChoice choice;

    @Option(names = "--as", paramLabel = "USER", required = true, description = "Who asks.")
    String user = "";

    ModelChoice.Chosen model() {
        return requireNonNull(choice).choose();
    }

    /** Gives the work's exit code. A user who could ask nothing is refused first. */
    int withEngine(String entrance, Work work) throws IOException, InterruptedException {
        try (ModelChoice.Chosen chosen = model()) {
            ModelDocument document = ModelDocument.read(chosen.file(), System.getenv());
            try (Engine engine = open(document)) {
                engine.queries().admit(new Origin(user, entrance));
                return work.run(engine, document);
            }
        }
    }

    /** Ctrl-C closes it, which cancels its queries at the source. */
    static Engine open(ModelDocument document) {
        Model model = ModelLoader.load(document);
        Engine engine = Engines.open(model);
        Runtime.getRuntime().addShutdownHook(new Thread(engine::close, "ambit-close"));
        return engine;
    }

    Chat chat(Engine engine, ModelDocument document, String entrance, String question) {
        return new Chat(
                AgentSettings.read(document),
                new Asker(() -> engine, new Origin(user, entrance)),
                new Origin.Topic(UUID.randomUUID().toString(), question));
    }
}
