package dev.ambit.testkit.database;

import dev.ambit.core.Engine;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.core.plan.Binding;
import dev.ambit.core.schema.BoundModel;
import dev.ambit.core.schema.ModelBinder;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Scope;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.Dialect;
import dev.ambit.sql.bind.Binder;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.write.Written;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** The pipeline's stages one by one, for tests that leave one out or plant a fault in one. */
public final class Stages {
    private final Model loaded;
    private final BoundModel model;
    private final Map<String, Caller> callers = new HashMap<>();

    public Stages(Path file) {
        this.loaded = ModelLoader.load(file, Map.of());
        this.model = loaded.source()
                .connect()
                .inspect(inspector ->
                        ModelBinder.bind(loaded.policy(), loaded.source().kind(), inspector));
    }

    public Access access(Scope scope) {
        return model.policies().access(new Access.Kind(scope, Set.of()));
    }

    public RelNode bind(String sql, Access access) {
        return bind(sql, false, access).plan();
    }

    public Access access(Caller caller) {
        return model.policies().accessOf(caller);
    }

    public Caller caller(String user) {
        return callers.computeIfAbsent(user, unused -> {
            try (Engine engine = Engines.open(loaded)) {
                return engine.users().caller(user);
            }
        });
    }

    public List<Binding> bindings(Written written) {
        return written.placeholders().stream()
                .map(each -> Binding.of(
                        each, loaded.policy().hashKey(), loaded.source().kind().values()))
                .toList();
    }

    /** With {@code ?} for a parameter, and the limit that the engine first tries. */
    public RelNode bindAsPrepared(String sql, Access access) {
        return bind(sql, true, access).limitedTo(20_001, dialect().phrases()).plan();
    }

    public List<String> labels(String sql, Access access) {
        return bind(sql, true, access).labels();
    }

    public ValueCodec values() {
        return loaded.source().kind().values();
    }

    public Dialect dialect() {
        return model.language().dialect();
    }

    private Bound bind(String sql, boolean questionMarks, Access access) {
        return Binder.query(
                dialect(),
                model.language().profile().rules(),
                Parser.query(dialect().grammar(), sql, questionMarks, 200),
                model.catalogFor(access));
    }
}
