package dev.ambit.internal.plan;

import dev.ambit.internal.engine.Engine;
import dev.ambit.internal.model.Model;
import dev.ambit.internal.model.ModelLoader;
import dev.ambit.internal.source.Database;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Scope;
import dev.ambit.postgres.bind.Binder;
import dev.ambit.postgres.syntax.Parser;
import dev.ambit.postgres.write.Written;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** The pipeline's stages one by one, for tests that leave one out or plant a fault in it. */
public final class Stages {
    private final Model loaded;
    private final BoundModel model;
    private final Map<String, Caller> callers = new HashMap<>();

    public Stages(Path file) {
        this.loaded = ModelLoader.load(file, Map.of());
        try {
            this.model =
                    Database.of(loaded.source()).inspect(connection -> ModelBinder.bind(loaded.policy(), connection));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public Access access(Scope scope) {
        return model.policies().access(new Access.Kind(scope, Set.of()));
    }

    public RelNode bind(String sql, Access access) {
        return Binder.query(Parser.query(sql, false, 200), model.catalogFor(access))
                .plan();
    }

    public Access access(Caller caller) {
        return model.policies().accessOf(caller);
    }

    public Caller caller(String user) {
        return callers.computeIfAbsent(user, unused -> {
            try (Engine engine = Engine.open(loaded, Database.of(loaded.source()), null)) {
                return engine.caller(user);
            }
        });
    }

    public List<Binding> bindings(Written written) {
        return written.placeholders().stream()
                .map(each -> Binding.of(each, loaded.policy().hashKey()))
                .toList();
    }

    /** With {@code ?} for a parameter, and the limit that the engine first tries. */
    public RelNode bindAsPrepared(String sql, Access access) {
        return Binder.query(Parser.query(sql, true, 200), model.catalogFor(access))
                .limitedTo(20_001)
                .plan();
    }
}
