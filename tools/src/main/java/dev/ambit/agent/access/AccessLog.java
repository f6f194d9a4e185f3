package dev.ambit.agent.access;

import dev.ambit.core.Answer;
import dev.ambit.core.Engine;
import dev.ambit.core.Query;
import dev.ambit.core.User;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.lineage.Lineage;
import dev.ambit.source.run.Cancellation;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Runs queries and notes the access that they use. One that fails counts too, since its error may quote a value. */
public final class AccessLog {
    private final Set<AccessUsed.Table> tables = new LinkedHashSet<>();
    private final Set<AccessUsed.View> views = new LinkedHashSet<>();

    public AccessUsed used() {
        return new AccessUsed(Set.copyOf(tables), Set.copyOf(views));
    }

    /** The caller may change just as the engine looks them up, so their access is noted before and after. */
    public Answer run(Engine engine, Query query, Cancellation cancellation) {
        Optional<AmbitException> refusal = note(engine, query);
        try {
            Answer answer = engine.queries().run(query, cancellation);
            if (refusal.isPresent()) {
                answer.close();
                throw refusal.get();
            }
            return answer;
        } finally {
            var unused = note(engine, query);
        }
    }

    /** Gives the refusal of a query that cannot be planned, which the engine must still put on record. */
    private Optional<AmbitException> note(Engine engine, Query query) {
        try {
            User user = query.origin().user();
            Clearance clearance =
                    query.options().everyMask() ? Clearance.withEveryMask(engine, user) : Clearance.of(engine, user);
            Lineage lineage = engine.queries().explain(query).lineage();
            lineage.reads()
                    .forEach(read ->
                            tables.add(clearance.toTable(read, lineage.columnsOf(read), lineage.soughtIn(read))));
            ViewsRead.by(query, engine.dialect().grammar(), engine.model().policy())
                    .forEach(name -> clearance.toView(name).ifPresent(views::add));
            return Optional.empty();
        } catch (AmbitException e) {
            return Optional.of(e);
        }
    }
}
