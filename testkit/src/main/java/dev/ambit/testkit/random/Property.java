package dev.ambit.testkit.random;

import static dev.ambit.testkit.random.Variant.BARE;
import static dev.ambit.testkit.random.Variant.CALM;
import static dev.ambit.testkit.random.Variant.POISONED;
import static dev.ambit.testkit.random.Variant.REDUCED;

import com.google.common.collect.Streams;
import dev.ambit.error.SqlState;
import dev.ambit.testkit.database.QueryOutcome;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The two halves of the promise and the meaning of several roles, as properties of one query. */
public enum Property {
    /** The answer is the source's own on a copy that holds only what the caller may see. An error's text may differ. */
    SAME_ANSWER {
        @Override
        Judgement judge(Subject subject, Twins twins, RandomQuery query) {
            QueryOutcome expected = comparable(onTheCopy(twins, query), query);
            QueryOutcome actual = comparable(subject.ask(twins, POISONED, query), query);
            if (showsPoison(actual)) {
                return broken("the source", expected, "Ambit", actual);
            } else if (expected.timedOut() || actual.timedOut()) {
                return new Judgement.Excused(Excuse.TIMEOUT);
            } else if (isNotRunnable(twins, expected, query)) {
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
                    : broken("the source", expected, "Ambit", actual);
        }
    },

    /**
     * What is hidden does not change the outcome, down to an error's text. The one exception is the promise's own: if
     * the source runs a query differently, it may or may not reach a visible row that fails.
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
                if (!isNotRunnable(twins, calm, query)) {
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
    },

    /** Under {@code "combineRoles": "union"}, a caller sees of a table what their roles give one by one, cell for cell. */
    UNION_OF_ROLES {
        @Override
        Judgement judge(Subject subject, Twins twins, RandomQuery listing) {
            QueryOutcome actual = subject.ask(twins, CALM, listing);
            List<QueryOutcome> byRole = twins.addedUsers().withOneRole().stream()
                    .map(user -> subject.ask(twins, CALM, user, listing))
                    .toList();
            if (actual.failed() || byRole.stream().anyMatch(QueryOutcome::failed)) {
                return new Judgement.Broken("the roles one by one: " + byRole + "\nall of them: " + actual);
            }
            SeenCells stored = SeenCells.of(listing.runOn(twins.server(), twins.plain(CALM)));
            SeenCells united =
                    SeenCells.union(byRole.stream().map(SeenCells::of).toList(), stored);
            return united.equals(SeenCells.of(actual))
                    ? new Judgement.Kept(actual)
                    : new Judgement.Broken(
                            "the roles one by one: " + united + "\nall of them: " + SeenCells.of(actual));
        }
    };

    private static final Pattern POISON = Pattern.compile("(?i)secret-[a-z]");
    private static final Pattern PICKS_AMONG_EQUALS =
            Pattern.compile("GROUP BY|SELECT DISTINCT|UNION \\(|INTERSECT|EXCEPT|ORDER BY|min\\(|max\\(");

    abstract Judgement judge(Subject subject, Twins twins, RandomQuery query);

    /** Whether the twins may run a query differently, and its error is one that some plan meets without any hidden row. */
    private static boolean plansDecide(Twins twins, RandomQuery query) {
        Likeness explaining = Likeness.SOUND.explaining(twins.server());
        QueryOutcome plan = explaining.ask(twins, CALM, query);
        boolean mayDiffer =
                twins.server().dependsOnEstimates(plan) || !plan.equals(explaining.ask(twins, POISONED, query));
        return mayDiffer && withNothingHidden(twins, query).anyMatch(outcome -> meetsItsRisk(outcome, query));
    }

    /** The outcomes on only the visible rows: under each set of the planner's settings, under each twin's statistics, and on the copy. */
    private static Stream<QueryOutcome> withNothingHidden(Twins twins, RandomQuery query) {
        Likeness sent = Likeness.SOUND;
        return Streams.concat(
                twins.server().otherPlans().stream()
                        .map(statements -> twins.after(statements, BARE, () -> sent.ask(twins, BARE, query))),
                Stream.of(CALM, POISONED)
                        .filter(twin -> !twins.schema().baring().isEmpty())
                        .map(twin -> twins.after(twins.schema().baring(), twin, () -> sent.ask(twins, twin, query))),
                Stream.of(query).map(own -> onTheCopy(twins, own)));
    }

    private static boolean isAnswerOfAnotherPlan(QueryOutcome actual, Twins twins, RandomQuery query) {
        return !actual.failed()
                && twins.server().plansWithOtherAnswers(query).stream()
                        .map(statements -> twins.after(statements, REDUCED, () -> onTheCopy(twins, query)))
                        .anyMatch(outcome -> comparable(outcome, query).equals(actual));
    }

    private static QueryOutcome onTheCopy(Twins twins, RandomQuery query) {
        return query.forTheCopy().runOn(twins.server(), twins.plain(REDUCED));
    }

    private static boolean showsPoison(QueryOutcome outcome) {
        return POISON.matcher(String.valueOf(outcome.failed() ? outcome.message() : outcome.rows()))
                .find();
    }

    /** It is an ambiguous call beside an added cast, say, or a join that the source cannot plan. */
    private static boolean isNotRunnable(Twins twins, QueryOutcome outcome, RandomQuery query) {
        return twins.server().isUnplannable(outcome) || (outcome.failedOnText() && !meetsItsRisk(outcome, query));
    }

    private static boolean isRefusedKey(QueryOutcome outcome, RandomQuery query) {
        return query.trustsRepeatedKey() && SqlState.GROUPING.equals(outcome.sqlState());
    }

    private static boolean meetsItsRisk(QueryOutcome outcome, RandomQuery query) {
        return outcome.failed() && Objects.equals(outcome.sqlState(), query.risk());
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
