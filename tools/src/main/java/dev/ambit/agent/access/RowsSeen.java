package dev.ambit.agent.access;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.ambit.policy.RowCondition;
import java.util.List;
import java.util.Set;

/** The rows of a table that one caller saw: a {@link RowCondition} with their own values filled in. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = RowsSeen.All.class, name = "all"),
    @JsonSubTypes.Type(value = RowsSeen.Any.class, name = "any"),
    @JsonSubTypes.Type(value = RowsSeen.Departments.class, name = "departments"),
    @JsonSubTypes.Type(value = RowsSeen.Own.class, name = "own"),
    @JsonSubTypes.Type(value = RowsSeen.Parent.class, name = "parent"),
    @JsonSubTypes.Type(value = RowsSeen.Where.class, name = "where")
})
public sealed interface RowsSeen {
    static RowsSeen everyRow() {
        return new All(List.of());
    }

    static RowsSeen noRow() {
        return new Any(List.of());
    }

    /** The rows that are in each of the parts. */
    record All(List<RowsSeen> parts) implements RowsSeen {}

    /** The rows that are in at least one of the parts. */
    record Any(List<RowsSeen> parts) implements RowsSeen {}

    /** The rows whose {@code column} holds one of these ids. */
    record Departments(String column, Set<String> ids) implements RowsSeen {}

    /** The rows whose {@code column} holds the caller's {@code id}. */
    record Own(String column, String id) implements RowsSeen {}

    /** The rows whose {@code column} equals the {@code key} of one of these {@code rows} of another table. */
    record Parent(String column, List<String> table, String key, RowsSeen rows) implements RowsSeen {}

    /** The rows that meet a policy's {@code where}, known by a digest of its text and of the caller's values that it names. */
    record Where(String digest) implements RowsSeen {}

    /** Whether these rows surely include all of {@code earlier}. No two different {@link Where}s are compared. */
    default boolean covers(RowsSeen earlier) {
        if (earlier instanceof Any any) {
            return any.parts().stream().allMatch(this::covers);
        } else if (this instanceof All all) {
            return all.parts().stream().allMatch(part -> part.covers(earlier));
        } else if (earlier instanceof All all && all.parts().stream().anyMatch(this::covers)) {
            return true;
        } else if (this instanceof Any any) {
            return any.parts().stream().anyMatch(part -> part.covers(earlier));
        } else if (this instanceof Departments now && earlier instanceof Departments then) {
            return now.column().equals(then.column()) && now.ids().containsAll(then.ids());
        } else if (this instanceof Parent now && earlier instanceof Parent then) {
            return then.equals(new Parent(now.column(), now.table(), now.key(), then.rows()))
                    && now.rows().covers(then.rows());
        }
        return equals(earlier);
    }
}
