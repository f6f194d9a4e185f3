package dev.ambit.promise;

import static dev.ambit.generator.schema.Variant.BARE;
import static dev.ambit.generator.schema.Variant.CALM;
import static dev.ambit.generator.schema.Variant.POISONED;
import static dev.ambit.generator.schema.Variant.REDUCED;

import com.google.common.collect.Lists;
import dev.ambit.generator.RandomQuery;
import dev.ambit.generator.schema.RandomSchema;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The two halves of the promise, as properties of one query. */
enum Property {
    /** The answer is PostgreSQL's on a copy that holds only what the caller may see. An error's text may differ. */
    SAME_ANSWER {
        @Override
        Judgement judge(Subject subject, Twins twins, RandomQuery query) {
            QueryOutcome expected = comparable(QueryOutcome.of(twins.plain(REDUCED), query), query);
            QueryOutcome actual = comparable(subject.ask(twins, POISONED, query), query);
            if (showsPoison(actual)) {
                return broken("PostgreSQL", expected, "Ambit", actual);
            } else if (expected.timedOut() || actual.timedOut()) {
                return new Judgement.Excused(Excuse.TIMEOUT);
            } else if (isNotRunnable(expected, query)) {
                return new Judgement.Excused(Excuse.NOT_RUNNABLE);
            } else if (actual.withoutMessage().equals(expected.withoutMessage())) {
                return new Judgement.Kept(actual);
            } else if (isRefusedKey(actual, query)) {
                return new Judgement.Excused(Excuse.REPEATED_KEY);
            } else if (onlyOneMeetsItsRisk(expected, actual, query)) {
                return new Judgement.Excused(Excuse.VISIBLE_ERROR);
            } else if (isAnswerOfAnotherPlan(actual, twins, query)) {
                return new Judgement.Excused(Excuse.MISSORTED);
            }
            return differInScale(expected, actual, query)
                    ? new Judgement.Excused(Excuse.SCALE)
                    : broken("PostgreSQL", expected, "Ambit", actual);
        }
    },

    /**
     * What is hidden does not change the outcome, down to an error's text. The one exception is the promise's own: if
     * PostgreSQL runs a query differently, it may or may not reach a visible row that fails.
     */
    NO_LEAK {
        @Override
        Judgement judge(Subject subject, Twins twins, RandomQuery query) {
            QueryOutcome calm = comparable(subject.ask(twins, CALM, query), query);
            QueryOutcome poisoned = comparable(subject.ask(twins, POISONED, query), query);
            Excuse excuse;
            if (showsPoison(poisoned)) {
                excuse = null;
            } else if (calm.timedOut() || poisoned.timedOut()) {
                excuse = Excuse.TIMEOUT;
            } else if (calm.equals(poisoned)) {
                if (!isNotRunnable(calm, query)) {
                    return new Judgement.Kept(calm);
                }
                excuse = isRefusedKey(calm, query) ? Excuse.REPEATED_KEY : Excuse.NOT_RUNNABLE;
            } else if (onlyOneMeetsItsRisk(calm, poisoned, query)) {
                excuse = plansDecide(twins, query) ? Excuse.VISIBLE_ERROR : null;
            } else {
                excuse = differInScale(calm, poisoned, query) ? Excuse.SCALE : null;
            }
            return excuse == null ? broken("calm", calm, "poisoned", poisoned) : new Judgement.Excused(excuse);
        }
    };

    private static final Pattern POISON = Pattern.compile("(?i)secret-[a-z]");
    private static final Pattern GROUPING_SETS = Pattern.compile("ROLLUP|CUBE|GROUPING SETS");
    private static final Pattern PICKS_AMONG_EQUALS =
            Pattern.compile("GROUP BY|SELECT DISTINCT|UNION \\(|INTERSECT|EXCEPT|ORDER BY|min\\(|max\\(");

    abstract Judgement judge(Subject subject, Twins twins, RandomQuery query);

    /**
     * Whether the twins may run a query differently, and its error is one that some plan meets without any hidden row. Even
     * under one plan, a hash join decides by its estimates which side to read first, and skips the other if that is empty.
     */
    private static boolean plansDecide(Twins twins, RandomQuery query) {
        Likeness sent = Likeness.SOUND;
        QueryOutcome plan = sent.explaining().ask(twins, CALM, query);
        boolean mayDiffer = plan.rows().toString().contains("Hash Cond")
                || !plan.equals(sent.explaining().ask(twins, POISONED, query));
        return mayDiffer && withNothingHidden(twins, query).anyMatch(outcome -> meetsItsRisk(outcome, query));
    }

    /** The outcomes on only the visible rows: under each set of the planner's settings, and under each twin's statistics. */
    private static Stream<QueryOutcome> withNothingHidden(Twins twins, RandomQuery query) {
        Likeness sent = Likeness.SOUND;
        return Stream.concat(
                RandomSchema.PLANNER_SETTINGS.stream()
                        .map(settings -> Lists.transform(settings, setting -> "SET LOCAL " + setting))
                        .map(statements -> twins.after(statements, BARE, () -> sent.ask(twins, BARE, query))),
                Stream.of(CALM, POISONED)
                        .map(twin -> twins.after(twins.schema().baring(), twin, () -> sent.ask(twins, twin, query))));
    }

    /**
     * Before version 18, PostgreSQL may take the rows of grouping sets to be sorted by a key that some sets leave NULL. A window
     * over them then has another answer under each plan.
     */
    private static boolean isAnswerOfAnotherPlan(QueryOutcome actual, Twins twins, RandomQuery query) {
        return GROUPING_SETS.matcher(query.sql()).find()
                && !actual.failed()
                && Stream.of("enable_sort", "enable_hashagg")
                        .map(setting -> List.of("SET LOCAL " + setting + " = off"))
                        .map(setting -> twins.after(setting, REDUCED, () -> QueryOutcome.of(twins.plain(REDUCED), query)))
                        .anyMatch(outcome -> comparable(outcome, query).equals(actual));
    }

    private static boolean showsPoison(QueryOutcome outcome) {
        return POISON.matcher(
                        outcome.failed() ? outcome.message() : outcome.rows().toString())
                .find();
    }

    /** It is an ambiguous call beside an added cast, say, or a {@code FULL JOIN} that PostgreSQL cannot plan. */
    private static boolean isNotRunnable(QueryOutcome outcome, RandomQuery query) {
        return outcome.isUnplannable() || (outcome.failedOnText() && !meetsItsRisk(outcome, query));
    }

    private static boolean isRefusedKey(QueryOutcome outcome, RandomQuery query) {
        return query.trustsRepeatedKey() && "42803".equals(outcome.sqlState());
    }

    private static boolean meetsItsRisk(QueryOutcome outcome, RandomQuery query) {
        return outcome.failed() && outcome.sqlState().equals(query.risk());
    }

    private static boolean onlyOneMeetsItsRisk(QueryOutcome one, QueryOutcome other, RandomQuery query) {
        return one.failed() != other.failed() && meetsItsRisk(one.failed() ? one : other, query);
    }

    private static boolean differInScale(QueryOutcome one, QueryOutcome other, RandomQuery query) {
        return PICKS_AMONG_EQUALS.matcher(query.sql()).find()
                && comparable(one.withoutTrailingZeros(), query)
                        .equals(comparable(other.withoutTrailingZeros(), query));
    }

    private static QueryOutcome comparable(QueryOutcome outcome, RandomQuery query) {
        return query.ordered() ? outcome : outcome.unordered();
    }

    private static Judgement broken(String name, QueryOutcome outcome, String otherName, QueryOutcome other) {
        return new Judgement.Broken(name + ": " + outcome + "\n" + otherName + ": " + other);
    }
}
