package dev.ambit.pgwire.session;

import com.google.common.collect.Lists;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a client takes for its transaction. Each query runs in one of its own at the source, so all that can be rolled back is
 * settings.
 */
public final class Transaction {
    public static final String IN_PROGRESS = "25001";
    public static final String NOT_IN_PROGRESS = "25P01";

    private static final int MOST_SAVEPOINTS = 10_000;

    /** {@code lasting} is what a commit keeps of {@code present}. */
    private record State(Settings lasting, Settings present) {}

    private record Mark(String name, State state, long number) {}

    private final Consumer<Boolean> onEnd;
    private final List<Mark> savepoints = new ArrayList<>();
    private Settings committed;
    private volatile State state;
    private boolean block;
    private boolean failed;
    private long marks;
    private boolean hasQueried;
    private boolean isScript;
    private volatile @Nullable Instant began;

    /** {@code onEnd} is told whether it has committed. */
    public Transaction(Settings settings, Consumer<Boolean> onEnd) {
        this.onEnd = onEnd;
        this.committed = settings.afresh();
        this.state = new State(committed, committed);
    }

    public Settings settings() {
        return state.present();
    }

    public void change(UnaryOperator<Settings> change, boolean isLocal) {
        Settings changed = change.apply(state.present());
        if (hasQueried && changed.isRepeatable() != settings().isRepeatable()) {
            throw new AmbitException(IN_PROGRESS, "SET TRANSACTION ISOLATION LEVEL must be called before any query");
        }
        state = new State(isLocal ? state.lasting() : change.apply(state.lasting()), changed);
    }

    /** Puts these in the place of all its settings but its own isolation level. */
    public void reset(Settings usual) {
        String level = settings().get(Settings.ISOLATION).getValue();
        change(settings -> usual.withIsolation(level), false);
    }

    /** Notes that a query is about to run, and tells whether it needs the transaction's snapshot. */
    public boolean beginQuery() {
        hasQueried = true;
        return canSpanStatements() && settings().isRepeatable();
    }

    /** Notes that several statements have come in one message, which makes one transaction of them. */
    public void beginScript() {
        isScript = true;
    }

    public boolean canSpanStatements() {
        return block || isScript;
    }

    /** Whether it has passed {@code transaction_timeout}. Any thread may ask. */
    public boolean isOverdue() {
        Instant start = began;
        Duration limit = settings().transactionTimeout();
        return start != null && !limit.isZero() && Instant.now().isAfter(start.plus(limit));
    }

    /** Whether it began with {@code BEGIN}. */
    public boolean isBlock() {
        return block;
    }

    /** The letter that the protocol has for it. */
    public char status() {
        return !block ? 'I' : failed ? 'E' : 'T';
    }

    public void admit(Command command) {
        if (began == null) {
            began = Instant.now();
        }
        boolean recovers = command instanceof Command.End
                || command instanceof Command.Empty
                || (command instanceof Command.Savepoint savepoint
                        && savepoint.action() == Command.Savepoint.Action.ROLLBACK);
        if (failed && !recovers) {
            throw new AmbitException(
                    "25P02", "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    /** A null {@code isolation} is the session's. */
    public void begin(@Nullable String isolation) {
        if (isolation != null) {
            change(settings -> settings.withIsolation(isolation), true);
        }
        block = true;
    }

    public void fail() {
        failed = true;
    }

    public void endIfImplicit() {
        isScript = false;
        if (!block) {
            end(new Command.End(true, false));
        }
    }

    /** This and the next give the command's tag. */
    public String end(Command.End end) {
        boolean commits = end.commits() && !failed;
        String level = settings().get(Settings.ISOLATION).getValue();
        committed = (commits ? state.lasting() : committed).afresh();
        state = new State(committed, committed);
        hasQueried = false;
        began = null;
        savepoints.clear();
        block &= end.chains();
        failed = false;
        onEnd.accept(commits);
        if (block) {
            begin(level);
        }
        return commits ? "COMMIT" : "ROLLBACK";
    }

    public String run(Command.Savepoint command) {
        if (!block) {
            throw new AmbitException(NOT_IN_PROGRESS, "savepoints can only be used in transaction blocks");
        }
        switch (command.action()) {
            case SAVEPOINT -> {
                if (savepoints.size() == MOST_SAVEPOINTS) {
                    throw new AmbitException(
                            SqlState.SIZE_LIMIT, "a transaction can have at most " + MOST_SAVEPOINTS + " savepoints");
                }
                savepoints.add(new Mark(command.name(), state, ++marks));
            }
            case RELEASE -> from(command.name()).clear();
            case ROLLBACK -> {
                List<Mark> later = from(command.name());
                state = later.get(0).state();
                later.subList(1, later.size()).clear();
                failed = false;
            }
        }
        return command.action().name();
    }

    /** How many savepoints the connection has made. */
    public long marks() {
        return marks;
    }

    /** What {@link #marks()} was just after this savepoint was made. */
    public long numberOf(String savepoint) {
        return from(savepoint).get(0).number();
    }

    /** A view of the latest savepoint with this name, and all after it. */
    private List<Mark> from(String name) {
        int index = Lists.transform(savepoints, Mark::name).lastIndexOf(name);
        if (index < 0) {
            throw new AmbitException("3B001", "savepoint \"" + name + "\" does not exist");
        }
        return savepoints.subList(index, savepoints.size());
    }
}
