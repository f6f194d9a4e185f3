package dev.ambit.rollout;

import static java.util.stream.Collectors.joining;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.rollout.DraftTables.Link;
import dev.ambit.rollout.KnownDirectory.Purpose;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether each table is open, goes by its own department and owner, follows a parent, or is left out.
 *
 * <p>Where there are tenants, a table without a tenant column is exposed only if its rows are tied to a table that is held to
 * the caller's tenant, or if it is known to be shared. A scope is not enough, since {@code ALL} has none.
 */
final class RowGuesser {
    private static final Pattern LIST_NAME = Pattern.compile(
            "(.*_)?(dict(ionary)?(_\\w+)?|types?|categor(y|ies)|units?|regions?|areas?|currenc(y|ies)|countr(y|ies)|cit(y|ies)|tags?|menus?|lookups?)");

    private final DraftTables tables;
    private final @Nullable KnownDirectory directory;
    private final Tenancy tenancy;
    private final SourceFacts facts;
    private final ScopeColumns scopes;
    private final List<String> opened;
    private final Map<String, RowGuess> guesses = new HashMap<>();

    RowGuesser(
            DraftTables tables,
            @Nullable KnownDirectory directory,
            Tenancy tenancy,
            SourceFacts facts,
            DraftRequest request) {
        this.tables = tables;
        this.directory = directory;
        this.tenancy = tenancy;
        this.facts = facts;
        this.scopes = new ScopeColumns(tables, directory, request);
        this.opened = request.openTables();
        opened.forEach(name -> NamedColumns.requireKnown("--open", "table", name, tables.names()));
    }

    RowGuess guess(String name) {
        RowGuess known = guesses.get(name);
        if (known == null) {
            // So that foreign keys in a circle find no parent.
            guesses.put(name, new RowGuess.Unsure("its foreign keys lead in a circle", DraftRows.OPEN, true));
            known = opened.contains(name)
                    ? opened(name)
                    : obstacle(name).<RowGuess>map(why -> forFew(name, why)).orElseGet(() -> byColumns(name));
            guesses.put(name, known);
        }
        return known;
    }

    private RowGuess opened(String name) {
        if (!canBeOpen(name)) {
            throw new AmbitException(
                            SqlState.BAD_ARGUMENT,
                            "--open " + name
                                    + ": it may hold several tenants' rows, and has no column that keeps them apart")
                    .withHint(
                            "Name one with --tenant-column, or run init without this --open to get a suggested entry. If all tenants do share the table, add it to the model by hand.");
        }
        return new RowGuess.Sure(DraftRows.OPEN, false);
    }

    /** Why a table stays out, whatever its scope would be. */
    private Optional<String> obstacle(String name) {
        Optional<String> stray = tenancy.strayColumn(name);
        if (facts.isPart(tables.get(name))) {
            return Optional.of("it is a part of another table");
        } else if (stray.isPresent()) {
            return Optional.of(
                    stray.get()
                            + " looks like a tenant's column, but no rule covers it. If it is one, name it with --tenant-column");
        } else if (!tenancy.isInForce() && tenancy.reaches(name)) {
            return Optional.of("it belongs to a tenant's rows, and the users have no tenant");
        } else if (scopes.areNamedFor(name)) {
            return Optional.empty();
        } else if (tables.get(name).computed()) {
            return Optional.of("it is a view, whose columns may come from anywhere");
        }
        return switch (purposeOf(name)) {
            case DIRECTORY -> Optional.of("it is a part of the directory");
            case ADMINISTRATION ->
                Optional.of(
                        "it serves to run the application, which opens it by menu permissions that Ambit does not read");
            case SHARED_LIST, TENANT_LIST, CUSTOMERS, UNKNOWN -> Optional.empty();
        };
    }

    private RowGuess byColumns(String name) {
        ScopeColumns.Found found = scopes.in(name);
        boolean hasOwnScope = scopes.areNamedFor(name)
                || (!found.byCreator() && !found.departments().isEmpty() && !isDepartments(name));
        if (!hasOwnScope && (purposeOf(name) == Purpose.SHARED_LIST || purposeOf(name) == Purpose.TENANT_LIST)) {
            return purposeOf(name) == Purpose.TENANT_LIST && lacksTenant(name)
                    ? forFew(name, "the users have a tenant, and it has no tenant column")
                    : new RowGuess.Sure(DraftRows.OPEN, false);
        } else if (found.deciding().size() > 1) {
            return new RowGuess.Unsure(
                    "any of these could decide who sees a row: " + String.join(", ", found.deciding())
                            + ". Choose with " + (found.departments().isEmpty() ? "--user-column " : "--dept-column ")
                            + name + ".COLUMN",
                    found.rows(),
                    lacksTenant(name));
        }
        // A row that extends a user, as a profile does, goes with that user.
        boolean extendsUser = found.departments().isEmpty()
                && !found.isEmpty()
                && found.owners().equals(tables.get(name).table().primaryKey())
                && !scopes.areNamedFor(name)
                && !parents(name, ScopeColumns.Found.NONE).isEmpty();
        if (found.isEmpty() || extendsUser || (found.byCreator() && lacksTenant(name))) {
            return byParent(name);
        } else if (found.byCreator()
                && LIST_NAME
                        .matcher(DraftTables.snakeCase(tables.get(name).table().getName()))
                        .matches()) {
            return new RowGuess.Unsure(
                    "it looks like a list for everybody, and its columns only say who made a row. --open " + name
                            + " opens it",
                    DraftRows.OPEN,
                    false);
        }
        return lacksTenant(name) ? tiedToTenant(name, found) : new RowGuess.Sure(found.rows(), found.byCreator());
    }

    private RowGuess byParent(String name) {
        List<Link> parents = parents(name, ScopeColumns.Found.NONE);
        if (parents.size() == 1) {
            return new RowGuess.Sure(DraftRows.OPEN.following(parents.get(0)), false);
        } else if (parents.size() > 1) {
            return severalParents(DraftRows.OPEN, parents);
        }
        List<Link> likely = likelyParents(name);
        if (tenancy.isNamed()
                && !lacksTenant(name)
                && likely.stream().allMatch(link -> rowsOf(link).isOpen())
                && !hasHiddenParent(name)) {
            return new RowGuess.Sure(DraftRows.OPEN, false);
        }
        String why = lacksTenant(name)
                ? "it has no tenant column, and no foreign key to an exposed table that has"
                : "it has no department or owner column, and no foreign key to a table that has";
        if (!likely.isEmpty()) {
            return new RowGuess.Unsure(
                    why + ". It seems to belong to " + likely.get(0).table(),
                    DraftRows.OPEN.following(likely.get(0)),
                    false);
        }
        return canBeOpen(name)
                ? new RowGuess.Unsure(
                        why + ". If " + (lacksTenant(name) ? "all tenants share it" : "everybody may read it")
                                + ", --open " + name + " opens it",
                        DraftRows.OPEN,
                        false)
                : forFew(name, why);
    }

    /** A scoped table without a tenant column belongs to its parent's tenant, or else to its department's or owner's. */
    private RowGuess tiedToTenant(String name, ScopeColumns.Found found) {
        List<Link> parents = parents(name, found);
        if (parents.size() == 1) {
            return new RowGuess.Sure(found.rows().following(parents.get(0)), false);
        } else if (parents.size() > 1) {
            return severalParents(found.rows(), parents);
        }
        return scopes.home(name, found)
                .flatMap(this::inCallersTenant)
                .<RowGuess>map(condition -> new RowGuess.Sure(found.rows().and(List.of(condition)), false))
                .orElseGet(() -> new RowGuess.Unsure(
                        "it has no tenant column, so the scope ALL would show every tenant's rows",
                        found.rows(),
                        true));
    }

    private Optional<String> inCallersTenant(Link link) {
        UnaryOperator<String> spell = facts.kind().dialect()::identifierIfNeeded;
        return Optional.ofNullable(tenancy.columnOf(link.table()))
                .map(tenant -> spell.apply(link.column()) + " IN (SELECT t." + spell.apply(link.key())
                        + " FROM "
                        + facts.kind()
                                .dialect()
                                .tableName(
                                        tables.get(link.table()).table().schemaName(),
                                        tables.get(link.table()).table().getName())
                        + " t WHERE t." + spell.apply(tenant) + " = :tenant)");
    }

    /**
     * The foreign keys to exposed tables that have a scope. Failing those, a table that lacks a tenant takes the ones that
     * are open within a tenant, unless its real parent may be one that was left out.
     */
    private List<Link> parents(String name, ScopeColumns.Found own) {
        List<Link> exposed = tables.links(name, tenancy.columnOf(name)).stream()
                .filter(link -> !own.departments().contains(link.column())
                        && !own.owners().contains(link.column()))
                .filter(link -> canBeParent(name, link) && guess(link.table()) instanceof RowGuess.Sure)
                .toList();
        List<Link> scoped =
                exposed.stream().filter(link -> !rowsOf(link).isOpen()).toList();
        return !scoped.isEmpty() || !lacksTenant(name) || hasHiddenParent(name)
                ? scoped
                : exposed.stream()
                        .filter(link -> tenancy.columnOf(link.table()) != null)
                        .toList();
    }

    /** A key that says who last touched a row is no parent, and nor is the department that it notes. */
    private boolean canBeParent(String name, Link link) {
        return !link.table().equals(name)
                && !isDepartments(link.table())
                && (!(scopes.isUsers(link.table()) || link.table().equals("sys_user"))
                        || tables.get(name).table().primaryKey().equals(List.of(link.column())));
    }

    private boolean hasHiddenParent(String name) {
        return tables.links(name, tenancy.columnOf(name)).stream()
                .anyMatch(link -> canBeParent(name, link)
                        && tenancy.reaches(link.table())
                        && guess(link.table()) instanceof RowGuess.Unsure);
    }

    /** The exposed tables that it may belong to, by a foreign key or only by a column's name. Those with a scope come first. */
    private List<Link> likelyParents(String name) {
        return Stream.concat(tables.links(name, tenancy.columnOf(name)).stream(), tables.linksByName(name).stream())
                .filter(link ->
                        !link.column().equals(tenancy.columnOf(name)) && guess(link.table()) instanceof RowGuess.Sure)
                .filter(link -> !rowsOf(link).isOpen() || (lacksTenant(name) && tenancy.columnOf(link.table()) != null))
                .sorted(Comparator.comparing(link -> rowsOf(link).isOpen()))
                .toList();
    }

    /** Whether {@code "rows": "all"} shows a caller no other tenant's rows, as far as the schema tells. */
    private boolean canBeOpen(String name) {
        if (tenancy.isInForce() && !lacksTenant(name)) {
            return true;
        } else if (tenancy.reaches(name)) {
            return false;
        }
        ScopeColumns.Found found = scopes.in(name);
        return !tenancy.isInForce()
                || (!tables.get(name).computed()
                        && !facts.isPart(tables.get(name))
                        && purposeOf(name) != Purpose.TENANT_LIST
                        && (found.isEmpty() || found.byCreator())
                        && tables.linksByName(name).stream().noneMatch(link -> tenancy.reaches(link.table())));
    }

    private static RowGuess severalParents(DraftRows rows, List<Link> parents) {
        return new RowGuess.Unsure(
                "it could follow any of: "
                        + parents.stream().map(Link::toString).collect(joining(", ")),
                rows.following(parents.get(0)),
                false);
    }

    private RowGuess forFew(String name, String why) {
        return new RowGuess.Unsure(
                why,
                lacksTenant(name)
                        ? likelyParents(name).stream()
                                .findFirst()
                                .map(DraftRows.OPEN::following)
                                .orElse(DraftRows.OPEN)
                        : DraftRows.OPEN,
                true);
    }

    private DraftRows rowsOf(Link link) {
        return guess(link.table()).rows();
    }

    private boolean lacksTenant(String name) {
        return tenancy.isInForce() && tenancy.columnOf(name) == null;
    }

    private boolean isDepartments(String name) {
        return directory != null && name.equals(directory.departments().table());
    }

    private Purpose purposeOf(String name) {
        return directory == null ? Purpose.UNKNOWN : directory.purposeOf(name);
    }
}
