package dev.ambit.policy;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table one kind of caller sees. It holds none of a caller's own values, which are bound when a query runs.
 *
 * <p>Whatever acts on a condition implements {@link Cases}, so that a new kind does not compile until each has dealt with it.
 */
public sealed interface RowCondition {
    RowCondition ALWAYS = new Always();
    RowCondition NEVER = new Never();

    /** One method for each kind of condition. */
    interface Cases<T> {
        T always();

        T never();

        T all(All all);

        T any(Any any);

        T inDepartments(InDepartments condition);

        T ownedBy(OwnedBy condition);

        T via(Via condition);

        T sql(Sql condition);
    }

    <T> T match(Cases<T> cases);

    /** Every row. */
    record Always() implements RowCondition {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.always();
        }
    }

    /** No row. */
    record Never() implements RowCondition {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.never();
        }
    }

    /** The rows that meet each of the parts. */
    record All(List<RowCondition> parts) implements RowCondition {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.all(this);
        }
    }

    /** The rows that meet at least one of the parts. */
    record Any(List<RowCondition> parts) implements RowCondition {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.any(this);
        }
    }

    /** The rows whose {@code column} holds one of the {@code departments}. */
    record InDepartments(String column, PolicyValue departments) implements RowCondition {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.inDepartments(this);
        }
    }

    /** The rows whose {@code column} holds the caller's id. */
    record OwnedBy(String column) implements RowCondition {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.ownedBy(this);
        }
    }

    /** The rows whose {@code column} equals the {@code key} of one of these {@code rows} of {@code table}. */
    record Via(String column, String table, String key, RowCondition rows) implements RowCondition {
        Via to(RowCondition others) {
            return new Via(column, table, key, others);
        }

        @Override
        public <T> T match(Cases<T> cases) {
            return cases.via(this);
        }
    }

    /** The rows that meet a condition of the model's own, which is {@code bound} on the stored row. */
    record Sql(String text, RexNode bound) implements RowCondition {
        public boolean namesRoles() {
            return Plans.containsDeeply(bound, part -> PolicyValue.isNamed(part, PolicyValue.ROLES));
        }

        /** This condition, with only these of the caller's roles in its {@code :roles}. Null stands for all of them. */
        public Sql forOnly(@Nullable Set<String> roles) {
            return roles == null
                    ? this
                    : new Sql(
                            text,
                            Plans.withPartsDeeply(
                                    bound,
                                    part -> PolicyValue.isNamed(part, PolicyValue.ROLES)
                                            ? ((PolicyValue) part).forOnly(roles)
                                            : part));
        }

        @Override
        public <T> T match(Cases<T> cases) {
            return cases.sql(this);
        }
    }
}
