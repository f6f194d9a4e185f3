package dev.ambit.server;

import dev.ambit.internal.engine.Engine;
import dev.ambit.internal.model.Model;
import dev.ambit.internal.model.ModelDocument;
import dev.ambit.internal.model.ModelLoader;
import dev.ambit.server.settings.ServerSettings;
import dev.ambit.server.signin.Authenticator;
import dev.ambit.server.signin.Passwords;

/** All that is made from one version of the model's file. */
public record Edition(ModelDocument document, Engine engine, ServerSettings settings, Authenticator authenticator) {
    static Edition open(ModelDocument document, Passwords passwords) {
        Model model = ModelLoader.load(document);
        ServerSettings settings = ServerSettings.read(document, model);
        Engine engine = Engine.openForMany(model, settings.limits().queriesPerUser());
        return new Edition(document, engine, settings, new Authenticator(engine, settings, passwords));
    }
}
