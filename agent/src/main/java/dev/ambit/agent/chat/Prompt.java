package dev.ambit.agent.chat;

import com.google.common.base.Ascii;
import dev.ambit.agent.Asker;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.tools.Briefing;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.core.Answer;
import dev.ambit.core.Query;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Caller;
import dev.ambit.source.value.Argument;
import dev.ambit.sql.NamedParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The system prompt. It helps the model to answer well, and nothing depends on the model obeying it. */
final class Prompt {
    private static final Logger LOG = LoggerFactory.getLogger(Prompt.class);
    private static final Query.Options ONE_MASKED_ROW = new Query.Options(1, 0, 0).withEveryMask();
    private static final int LONGEST_FACT = 200;

    private Prompt() {}

    static String of(Asker asker, @Nullable NamedParameters profile) {
        Map<String, Object> facts = Briefing.facts(asker);
        if (profile != null) {
            addProfile(asker, profile, facts);
        }
        return Briefing.rules(asker.engine().sourceProduct())
                + "- The user is shown each result as a table, so do not repeat its rows.\n"
                + Briefing.situation(facts);
    }

    private static void addProfile(Asker asker, NamedParameters profile, Map<String, Object> facts) {
        try {
            Caller caller = asker.caller();
            List<@Nullable Argument> arguments = new ArrayList<>();
            profile.names()
                    .forEach(name -> arguments.add(asker.engine()
                            .values()
                            .untyped(caller.valueOf(
                                    PolicyValue.named(name), asker.engine().values()::list))));
            try (Answer answer =
                    asker.run(new Query(asker.origin(), profile.jdbcSql(), true, arguments, ONE_MASKED_ROW))) {
                List<@Nullable String> cells = answer.next() ? QueryResult.cells(answer) : List.of();
                for (int i = 0; i < cells.size(); i++) {
                    String cell = cells.get(i);
                    if (cell != null) {
                        facts.putIfAbsent(answer.columns().get(i).label(), Ascii.truncate(cell, LONGEST_FACT, "…"));
                    }
                }
            }
        } catch (AmbitException e) {
            asker.stop().check();
            LOG.warn("agent.profile was left out of a prompt, since it failed with SQLSTATE {}", e.sqlState());
        }
    }
}
