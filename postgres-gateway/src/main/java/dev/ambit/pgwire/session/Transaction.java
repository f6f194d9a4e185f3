package dev.ambit.pgwire.session;

import com.google.common.collect.Lists;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a client takes for its transaction. The source has none to match it, since each query runs by itself; so all that
 * can be rolled back is settings.
 */
public final class Transaction {
    public static final String IN_PROGRESS = "25001";
    public static final String NOT_IN_PROGRESS = "25P01";

    private static final int MOST_SAVEPOINTS = 10_000;

    /** {@code lasting} is what a commit keeps of {@code present}. */
    private record State(Settings lasting, Settings present) {}

    private record Mark(String name, State state) {}

    private final Runnable onEnd;
    private final List<Mark> savepoints = new ArrayList<>();
    private Settings committed;
    private State state;
    private boolean block;
    private boolean failed;

    public Transaction(Settings settings, Runnable onEnd) {
        this.onEnd = onEnd;
        this.committed = settings;
        this.state = new State(settings, settings);
    }

    public Settings settings() {
        return state.present();
    }

    public void change(UnaryOperator<Settings> change, boolean isLocal) {
        state = new State(isLocal ? state.lasting() : change.apply(state.lasting()), change.apply(state.present()));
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
        boolean recovers = command instanceof Command.End
                || command instanceof Command.Empty
                || (command instanceof Command.Savepoint savepoint
                        && savepoint.action() == Command.Savepoint.Action.ROLLBACK);
        if (failed && !recovers) {
            throw new AmbitException(
                    "25P02", "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    public void begin() {
        block = true;
    }

    public void fail() {
        failed = true;
    }

    public void endIfImplicit() {
        if (!block) {
            end(new Command.End(true, false));
        }
    }

    /** This and the next give the command's tag. */
    public String end(Command.End end) {
        boolean commits = end.commits() && !failed;
        committed = commits ? state.lasting() : committed;
        state = new State(committed, committed);
        savepoints.clear();
        block &= end.chains();
        failed = false;
        onEnd.run();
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
                savepoints.add(new Mark(command.name(), state));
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

    /** A view of the latest savepoint with this name, and all after it. */
    private List<Mark> from(String name) {
        int index = Lists.transform(savepoints, Mark::name).lastIndexOf(name);
        if (index < 0) {
            throw new AmbitException("3B001", "savepoint \"" + name + "\" does not exist");
        }
        return savepoints.subList(index, savepoints.size());
    }
}
