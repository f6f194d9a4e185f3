package dev.ambit.policy;

import java.util.List;
import java.util.function.Function;

/** A fact about a caller that a policy reads as {@code :name}. */
public sealed interface Attribute {
    record Text(String value) implements Attribute {}

    /** A policy reads it as an array: {@code region = ANY(:regions)}. */
    record Texts(List<String> values) implements Attribute {
        public Texts {
            values = List.copyOf(values);
        }
    }

    /** The text that the source is sent. {@code array} spells a list as the source reads it. */
    default String spelled(Function<List<String>, String> array) {
        return this instanceof Texts list ? array.apply(list.values()) : ((Text) this).value();
    }

    /** A string or a list of strings, to be written as JSON. */
    default Object plain() {
        return this instanceof Texts list ? list.values() : ((Text) this).value();
    }
}
