package dev.ambit.server;

import dev.ambit.core.Engine;
import dev.ambit.core.QueryObserver;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.server.settings.ServerSettings;
import dev.ambit.server.signin.Authenticator;
import dev.ambit.server.signin.SignInMemory;

/** All that is made from one version of the model's file. */
public record LoadedModel(ModelDocument document, Engine engine, ServerSettings settings, Authenticator authenticator) {
    static LoadedModel open(ModelDocument document, SignInMemory memory, QueryObserver observer) {
        Model model = ModelLoader.load(document);
        ServerSettings settings = ServerSettings.read(document, model);
        Engine engine = Engines.openForMany(model, settings.limits().queriesPerUser(), observer);
        return new LoadedModel(document, engine, settings, new Authenticator(engine, settings, memory));
    }
}
