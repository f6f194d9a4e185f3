package dev.ambit.postgres.allow;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.ambit.sql.TextTable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that a query may use: those in {@code names.txt}, the functions that a model adds, and what the server has of {@code extras.txt}. */
public final class Allowlist {
    /** The schema of PostgreSQL's own functions and types. */
    public static final String BUILT_IN = "pg_catalog";

    private static final Map<String, List<String>> SECTIONS = TextTable.sections(Allowlist.class, "names.txt");
    private static final Set<String> TYPES = Set.copyOf(section("type"));
    private static final Set<String> PLAIN_OPERATORS = Set.copyOf(section("operator"));
    private static final Set<String> ESTIMATED_OPERATORS = Set.copyOf(section("estimated operator"));
    private static final Allowlist STANDARD = new Allowlist(standardFunctions(), Set.of());

    private final Map<String, AllowedFunction> functions;

    private final Set<String> extraOperators;

    private Allowlist(Map<String, AllowedFunction> functions, Set<String> extraOperators) {
        this.extraOperators = extraOperators;
        this.functions = functions;
    }

    public static Allowlist standard() {
        return STANDARD;
    }

    /** This list with further functions. A name that it already has keeps its meaning unless a query qualifies it. */
    public Allowlist with(List<AllowedFunction> added) {
        return with(added, Set.of());
    }

    /** The same, with further operators too. */
    public Allowlist with(List<AllowedFunction> added, Set<String> operators) {
        Map<String, AllowedFunction> all = new LinkedHashMap<>(functions);
        for (AllowedFunction function : added) {
            all.putIfAbsent(function.name(), function);
            all.putIfAbsent(function.schema() + "." + function.name(), function);
        }
        return new Allowlist(all, Sets.union(extraOperators, operators).immutableCopy());
    }

    /** The function with this name, which has its schema first if it has one; null if it is not allowed. */
    public @Nullable AllowedFunction function(List<String> name) {
        AllowedFunction function = functions.get(name.get(name.size() - 1));
        if (name.size() == 1
                || (name.size() == 2 && function != null && function.schema().equals(name.get(0)))) {
            return function;
        }
        return functions.get(String.join(".", name));
    }

    public Set<String> functionNames() {
        return Collections.unmodifiableSet(functions.keySet());
    }

    /** Whether it is one of the operators of {@code extras.txt} that the server has. */
    public boolean isExtra(String operator) {
        return extraOperators.contains(operator);
    }

    /** Those of {@code names.txt}. */
    public static Set<String> operators() {
        return Sets.union(PLAIN_OPERATORS, ESTIMATED_OPERATORS);
    }

    /** Whether the planner may run an operator, or the function behind one, on a column's statistics. */
    public static boolean isEstimated(String name) {
        return ESTIMATED_OPERATORS.contains(name) || name.equals("starts_with");
    }

    public static Set<String> types() {
        return TYPES;
    }

    private static Map<String, AllowedFunction> standardFunctions() {
        Map<String, AllowedFunction> functions = new LinkedHashMap<>();
        for (AllowedFunction.Kind kind : AllowedFunction.Kind.values()) {
            for (String entry : section(kind.name().toLowerCase(Locale.ROOT).replace('_', '-'))) {
                List<String> names = TextTable.split(entry.replace('(', ',').replace(")", ""), ',');
                String name = names.get(0);
                functions.put(name, new AllowedFunction(BUILT_IN, name, kind, names.subList(1, names.size())));
            }
        }
        return functions;
    }

    private static List<String> section(String heading) {
        return requireNonNull(SECTIONS.get(heading));
    }
}
