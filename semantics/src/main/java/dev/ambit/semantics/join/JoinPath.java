package dev.ambit.semantics.join;

import java.util.List;

/** The way that was taken from a metric's table to another. {@code via} has each foreign key on it, as {@code table.column}. */
public record JoinPath(String from, String to, List<String> via) {
    @Override
    public String toString() {
        return from + " to " + to + " via " + String.join(", ", via);
    }
}
