package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.ambit.rollout.DraftTables.Link;
import dev.ambit.rollout.KnownDirectory.Keyed;
import dev.ambit.rollout.KnownDirectory.Purpose;
import dev.ambit.source.value.DataType;
import java.sql.JDBCType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that hold a row's department and its owner. */
final class ScopeColumns {
    /**
     * The candidates in one table.
     *
     * @param byCreator whether they only say who made the row, which many applications note in every table
     */
    record Found(List<String> departments, List<String> owners, boolean byCreator) {
        static final Found NONE = new Found(List.of(), List.of(), false);

        boolean isEmpty() {
            return departments.isEmpty() && owners.isEmpty();
        }

        /** The departments, or without any the owners. */
        List<String> deciding() {
            return departments.isEmpty() ? owners : departments;
        }

        /** With the first department, and with the owner unless a department leaves a choice of them. */
        DraftRows rows() {
            return new DraftRows(
                    Iterables.getFirst(departments, null),
                    departments.isEmpty() || owners.size() == 1 ? Iterables.getFirst(owners, null) : null,
                    null,
                    List.of());
        }
    }

    /** The likeliest names first. */
    private static final List<String> DEPARTMENT_NAMES = List.of("dept_id", "department_id", "create_dept");

    private static final List<String> OWNER_NAMES =
            List.of("owner_id", "owner_user_id", "user_id", "created_by", "create_by", "creator_id", "create_user_id");
    private static final Set<JDBCType> WHOLE_NUMBERS = Set.of(JDBCType.SMALLINT, JDBCType.INTEGER, JDBCType.BIGINT);

    private final DraftTables tables;
    private final @Nullable KnownDirectory directory;
    private final NamedColumns namedDepartments;
    private final NamedColumns namedOwners;

    ScopeColumns(DraftTables tables, @Nullable KnownDirectory directory, DraftRequest request) {
        this.tables = tables;
        this.directory = directory;
        this.namedDepartments = NamedColumns.of("--dept-column", request.deptColumns(), tables);
        this.namedOwners = NamedColumns.of("--user-column", request.userColumns(), tables);
    }

    /** Whether the user has named a column of this very table. */
    boolean areNamedFor(String name) {
        return namedDepartments
                .onlyIn(name, tables.get(name))
                .or(() -> namedOwners.onlyIn(name, tables.get(name)))
                .isPresent();
    }

    Found in(String name) {
        Optional<String> department = namedDepartments.in(name, tables.get(name));
        Optional<String> owner = namedOwners.in(name, tables.get(name));
        List<String> departments = department
                .map(List::of)
                .orElseGet(() -> candidates(
                        name, directory == null ? null : directory.departments(), "sys_dept", DEPARTMENT_NAMES));
        List<String> owners =
                isUsers(name) && namedOwners.onlyIn(name, tables.get(name)).isEmpty()
                        ? List.of(requireNonNull(directory).users().key())
                        : owner.map(List::of).orElseGet(() -> owners(name));
        List<String> all = Stream.concat(departments.stream(), owners.stream()).toList();
        return new Found(
                departments,
                owners,
                !all.isEmpty()
                        && !areNamedFor(name)
                        && all.stream()
                                .allMatch(
                                        column -> DraftTables.snakeCase(column).startsWith("creat")));
    }

    /** The table of departments or of users that the deciding column refers to, if that is known. */
    Optional<Link> home(String name, Found found) {
        String column = found.deciding().get(0);
        return tables.links(name, null).stream()
                .filter(link -> link.column().equals(column))
                .findFirst()
                .or(() -> Optional.ofNullable(directory)
                        .map(known -> found.departments().isEmpty() ? known.users() : known.departments())
                        .filter(target -> canReferTo(name, column, target))
                        .map(target -> new Link(column, target.table(), target.key())));
    }

    boolean isUsers(String name) {
        return directory != null && name.equals(directory.users().table());
    }

    /** Beside a {@code user_type}, a {@code user_id} is one of the staff's in some rows and a customer's in others. */
    private List<String> owners(String name) {
        boolean ofOthers =
                directory != null && (tables.has(name, "user_type") || directory.purposeOf(name) == Purpose.CUSTOMERS);
        return candidates(
                name,
                directory == null ? null : directory.users(),
                "sys_user",
                OWNER_NAMES.stream()
                        .filter(column -> !(ofOthers && column.equals("user_id")))
                        .toList());
    }

    /** The column with the likeliest name, or else all that refer to the directory's table, or to {@code usualTable}. */
    private List<String> candidates(String name, @Nullable Keyed target, String usualTable, List<String> likely) {
        for (String words : likely) {
            for (String column : tables.get(name).columnNames()) {
                if (DraftTables.snakeCase(column).equals(words)
                        && (target == null || canReferTo(name, column, target))) {
                    return List.of(column);
                }
            }
        }
        return tables.links(name, null).stream()
                .filter(link -> link.table().equals(target == null ? usualTable : target.table()))
                .map(Link::column)
                .filter(column -> !DraftTables.snakeCase(column).matches("(updat|modif|delet|approv|review|last_).*"))
                .toList();
    }

    /** A {@code user_id} may be a shopper's, and RuoYi's {@code create_by} holds a name. */
    private boolean canReferTo(String name, String column, Keyed target) {
        DataType type = typeOf(name, column);
        DataType other = typeOf(target.table(), target.key());
        return tables.foreignKeys(name).stream()
                        .filter(key -> key.columns().equals(List.of(column)))
                        .allMatch(key -> tables.target(key).equals(target.table()))
                && (other.equals(type) || (isWhole(type) && isWhole(other)));
    }

    /** JDBC has no whole number as wide as MySQL's widest. */
    private static boolean isWhole(DataType type) {
        return WHOLE_NUMBERS.contains(type.standard()) || type.sqlName().equals("bigint unsigned");
    }

    private DataType typeOf(String table, String column) {
        return tables.get(table).column(column).orElseThrow().type().dataType();
    }
}
