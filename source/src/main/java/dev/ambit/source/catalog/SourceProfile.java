package dev.ambit.source.catalog;

import dev.ambit.algebra.SourceType;
import dev.ambit.sql.bind.BindingRules;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one server understands, and what it has that Ambit cannot vouch for, as it was when it was inspected. Thread-safe. */
public interface SourceProfile {
    /** The server as people and language models know it, such as "MariaDB 10.11". */
    String product();

    /** The schemas in which plans must look for functions and operators. */
    List<String> searchPath();

    /** Additions to the source that could make any expression fail, in words for an administrator. With any, every scan is fenced. */
    List<String> doubts();

    /** Whether a plan can depend on the types of its arguments. If not, the one made to prepare a statement also runs it. */
    default boolean readsParameterTypes() {
        return true;
    }

    /** Whether a stored value can have a text that is too long for the source to make, as a mask must. */
    default boolean mayFailAsText(StoredTable.Column column) {
        return false;
    }

    /** For the model's own SQL. */
    BindingRules.Factory rules();

    /** For the query of one of the source's own views, whose names do not go by the model's schema. */
    default BindingRules.Factory rulesForViews() {
        return rules();
    }

    /**
     * For a caller's query, which may also read the catalog.
     *
     * @param parameterTypes those of the first parameters, or of an array's elements
     * @param client null unless the caller has a session of their own
     */
    BindingRules.Factory rulesForCaller(
            List<SourceType> parameterTypes, Supplier<Listing> listing, @Nullable ClientSession client);
}
