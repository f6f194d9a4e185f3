package dev.ambit.agent.chat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import dev.ambit.agent.Asker;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.access.AccessUsed;
import dev.ambit.agent.access.Clearance;
import dev.ambit.agent.tools.Tool;
import dev.ambit.error.AmbitException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A conversation's turns, and which of them their owner may still see. Of the others, only the question is theirs. */
public final class History {
    private static final String DATA_EXCEPTION = "22";

    private final List<Turn> turns;
    private final Asker reader;
    private final Clearance clearance;
    private final String digest;
    private final Map<Integer, Boolean> verdicts = new HashMap<>();

    public History(List<Turn> turns, Asker reader) {
        this.turns = turns;
        this.reader = reader;
        this.clearance = reader.clearance();
        this.digest = clearance.digest();
    }

    public List<Turn> turns() {
        return turns;
    }

    /** A turn's words may be drawn from any turn that the language model was told. */
    public boolean isOpen(int index) {
        return isOpenByItself(index) && turns.get(index).context().stream().allMatch(this::isOpenByItself);
    }

    /** Whether nothing at all has changed since a turn, in the model or about its owner. */
    boolean isFresh(Turn turn) {
        return turn.access().equals(digest);
    }

    String digest() {
        return digest;
    }

    private boolean isOpenByItself(int index) {
        return verdicts.computeIfAbsent(
                index, unused -> turns.get(index).isCoveredBy(clearance) && isStillGiven(turns.get(index)));
    }

    /** Where other rows decide what a policy shows, access can narrow with no change that a turn could record. */
    private boolean isStillGiven(Turn turn) {
        AccessUsed used = turn.used();
        return used == null
                || !clearance.dependsOnOtherRows(used)
                || (turn.results().allMatch(this::isStillGiven) && turn.calls().allMatch(this::failsAlike));
    }

    /** An error about a value may quote it. */
    private boolean failsAlike(Turn.Call call) {
        Problem error = call.output().error();
        return error == null
                || !error.sqlState().startsWith(DATA_EXCEPTION)
                || error.equals(Tool.call(reader, call.tool(), call.arguments()).error());
    }

    private boolean isStillGiven(QueryResult stored) {
        if (stored.limited().stream().noneMatch(clearance::dependsOnOtherRows)) {
            return true;
        }
        try {
            QueryResult fresh = QueryResult.of(
                    reader, stored.sql(), reader.engine().model().limits().maxRows());
            return Multisets.containsOccurrences(HashMultiset.create(fresh.rows()), HashMultiset.create(stored.rows()));
        } catch (AmbitException e) {
            reader.stop().check();
            return false;
        }
    }
}
