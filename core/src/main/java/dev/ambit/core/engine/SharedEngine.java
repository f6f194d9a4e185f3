package dev.ambit.core.engine;

import dev.ambit.core.Engine;
import dev.ambit.core.EngineSource;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelLoader;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * One holder's share of an engine. All who open the same model share its pools and caches, which close with the last
 * share. A file that has changed counts as another model, so a new share never gets an old policy.
 */
public final class SharedEngine implements EngineSource {
    private record Counted(Engine engine, int shares) {}

    private static final ConcurrentMap<Model, Counted> OPEN = new ConcurrentHashMap<>();

    private final Engine engine;
    private final Cleaner.Cleanable release;

    private SharedEngine(Model model, Engine engine) {
        this.engine = engine;
        this.release = StreamedAnswer.CLEANER.register(this, () -> release(model));
    }

    /** The share ends on {@link #close()}, or when the garbage collector finds it dropped. */
    public static SharedEngine open(Path file) {
        Model model = ModelLoader.load(file, System.getenv());
        Counted counted = OPEN.compute(
                model,
                (key, open) -> open == null
                        ? new Counted(Engines.open(model), 1)
                        : new Counted(open.engine(), open.shares() + 1));
        return new SharedEngine(model, counted.engine());
    }

    @Override
    public Engine engine() {
        return engine;
    }

    @Override
    public void close() {
        release.clean();
    }

    private static void release(Model model) {
        OPEN.computeIfPresent(model, (key, open) -> {
            if (open.shares() > 1) {
                return new Counted(open.engine(), open.shares() - 1);
            }
            open.engine().close();
            return null;
        });
    }
}
