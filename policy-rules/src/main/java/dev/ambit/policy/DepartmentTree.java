package dev.ambit.policy;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Departments and their parents. A department whose parent is not listed is a root. */
public final class DepartmentTree {
    /** One department; its id and its parent's are held as text. */
    public record Department(String id, @Nullable String parentId, String name) {}

    private final Map<String, Department> byId = new LinkedHashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();

    /** Throws if an id stands twice with different parents, or if a department is its own ancestor. */
    public DepartmentTree(Collection<Department> departments) {
        for (Department department : departments) {
            Department twin = byId.putIfAbsent(department.id(), department);
            if (twin != null && !Objects.equals(twin.parentId(), department.parentId())) {
                throw broken("department " + department.id() + " has two parents");
            }
            if (twin == null && department.parentId() != null) {
                children.computeIfAbsent(department.parentId(), parent -> new ArrayList<>())
                        .add(department.id());
            }
        }
        refuseCycles();
    }

    /** The given departments and all below them. */
    public List<String> withDescendants(Collection<String> ids) {
        Set<String> seen = new HashSet<>();
        List<String> found = ids.stream().filter(seen::add).collect(Collectors.toCollection(ArrayList::new));
        for (int i = 0; i < found.size(); i++) {
            for (String child : children.getOrDefault(found.get(i), List.of())) {
                if (seen.add(child)) {
                    found.add(child);
                }
            }
        }
        return found;
    }

    /** The id itself for a department that is not listed. */
    public String nameOf(String id) {
        Department department = byId.get(id);
        return department == null ? id : department.name();
    }

    /** What no root reaches is on a cycle or below one. */
    private void refuseCycles() {
        List<String> roots = byId.values().stream()
                .filter(department -> !byId.containsKey(department.parentId()))
                .map(Department::id)
                .toList();
        Set<String> reached = new HashSet<>(withDescendants(roots));
        for (Department department : byId.values()) {
            if (!reached.contains(department.id())) {
                Department onCycle = department;
                while (reached.add(onCycle.id())) {
                    onCycle = requireNonNull(byId.get(onCycle.parentId()));
                }
                throw broken("it has a cycle: department " + onCycle.id() + " is its own ancestor");
            }
        }
    }

    private static AmbitException broken(String cause) {
        return new AmbitException(SqlState.BAD_MODEL, "the department tree cannot be used: " + cause);
    }
}
