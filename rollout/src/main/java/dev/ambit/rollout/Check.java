package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.ambit.core.Engine;
import dev.ambit.core.Users;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.model.ClaimMapping;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.TableModel;
import dev.ambit.policy.TablePolicy;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds a model against its live database. A model that does not open at all is thrown. */
public final class Check {
    /** An error always fails the check; a warning only a strict one. */
    public record Finding(boolean isError, String text) {}

    /** {@code notes} say what Ambit does unasked, and fail no check. */
    public record Report(List<Finding> findings, List<String> notes, int testsPassed) {}

    private final Model model;
    private final WholePolicy whole;
    private final List<Finding> findings = new ArrayList<>();

    private Check(Engine engine) {
        this.model = engine.model();
        this.whole = engine.policy();
    }

    /** With {@code accept}, today's columns are recorded in the lock file, unless there is an error. */
    public static Report run(Engine engine, Path file, boolean accept) throws IOException {
        Check check = new Check(engine);
        check.model.source().connect().inspect(check::inspect);
        Roles.warnings(engine).forEach(check::warn);
        check.findRuleGaps(engine.users().attributeNames());
        check.findNamesakes(engine.users());
        int passed = 0;
        for (PolicyTest test : PolicyTest.readAll(ModelDocument.companion(file, "tests"))) {
            Optional<String> failure = test.run(engine);
            failure.ifPresent(why -> check.fail("the test \"" + test.name() + "\" failed: " + why));
            passed += failure.isEmpty() ? 1 : 0;
        }
        LockFile lock = new LockFile(ModelDocument.companion(file, "lock"));
        lock.losses(check.whole.storedTables(), check.model.policy()).forEach(check::fail);
        boolean hasErrors = check.findings.stream().anyMatch(Finding::isError);
        if (accept && hasErrors) {
            check.warn("nothing was accepted, because of the errors above");
        } else {
            if (accept) {
                lock.write(check.whole.storedTables());
            }
            lock.news(check.whole.storedTables(), check.model.policy()).forEach(check::warn);
        }
        check.whole
                .doubts()
                .forEach(addition -> check.warn("the source has added " + addition
                        + ", so every protected table is fenced as a whole, and lookups are slow"));
        return new Report(check.findings, check.generatedColumns(), passed);
    }

    private List<String> generatedColumns() {
        List<String> notes = new ArrayList<>();
        for (TablePolicy table : whole.policies().tables()) {
            new TreeMap<>(table.computation().generatedFrom()).forEach((column, inputs) -> {
                if (table.isSensitive(column) && !table.hidden().contains(column)) {
                    notes.add(table.name() + "." + column + " is generated from "
                            + String.join(", ", new TreeSet<>(inputs))
                            + ", so it is NULL for those who cannot see that. \"mask\": \"none\" shows it");
                }
            });
        }
        return notes;
    }

    /** A directory that finds a user by name alone may give them the roles of a namesake in another tenant. */
    private void findNamesakes(Users users) {
        users.uncheckedTenants()
                .forEach(
                        name -> warn(
                                "directory.account neither takes :" + name + " nor returns a column \"" + name
                                        + "\", so a token of any tenant gets the account of whoever has its name. That is safe only if no two tenants can share a name"));
    }

    private void findRuleGaps(Set<String> attributes) {
        // A model without any leaves them to its host.
        boolean hasAccounts = !model.users().isEmpty()
                || model.directory().account() != null
                || !model.directory().claims().equals(ClaimMapping.NONE);
        for (TableModel table : model.policy().tables().values()) {
            TablePolicy policy = requireNonNull(whole.policies().table(table.name()));
            if (hasAccounts) {
                RuleGaps.unsupplied(policy, attributes).forEach(this::fail);
            }
            RuleGaps.unruledTenants(policy, table, model.policy(), whole.policies())
                    .forEach(this::warn);
        }
    }

    private Check inspect(Inspector source) {
        source.powerToWrite(whole.storedTables().values().stream()
                        .map(table -> table.table().getQualifiedName())
                        .toList())
                .ifPresent(this::fail);
        Privileges.of(source, whole.columnsRead(), model.directoryTables(source).plus(whole.rollupTables()))
                .forEach(this::warn);
        SourceFacts facts = SourceFacts.read(model.source().kind(), source);
        for (TableModel table : model.policy().tables().values()) {
            StoredTable stored = requireNonNull(whole.storedTables().get(table.name()));
            findClear(source, table, stored);
            findUnindexed(table, stored);
            facts.warning(table.name(), stored).ifPresent(this::warn);
        }
        return this;
    }

    private void findClear(Inspector source, TableModel table, StoredTable stored) {
        TablePolicy policy = requireNonNull(whole.policies().table(table.name()));
        Predicate<String> isClear = column -> table.shows(column)
                && !policy.isSensitive(column)
                && !table.column(column).reviewed();
        Optional<Sample> sample = Sample.read(source, stored, isClear);
        if (sample.isEmpty()) {
            warn(table.name() + ": its values could not be read, so personal data was sought by name only");
        }
        Maps.filterKeys(sample.orElse(new Sample(Map.of())).personal(stored), isClear::test)
                .forEach((column, finding) -> warn(table.name() + "." + column + " is not masked, but " + finding
                        + ". Mask or hide it, or set \"reviewed\": true"));
    }

    private void findUnindexed(TableModel table, StoredTable stored) {
        TableModel.Rows rows = table.rows();
        if (model.source().kind().hasIndexes() && !stored.computed()) {
            Stream.of(
                            rows.deptColumn(),
                            rows.userColumn(),
                            rows.via() == null ? null : rows.via().column())
                    .filter(column -> column != null && !stored.table().isIndexed(column))
                    .distinct()
                    .forEach(column ->
                            warn(table.name() + "." + column + " decides who sees a row, but leads no index"));
        }
    }

    private void fail(String text) {
        findings.add(new Finding(true, text));
    }

    private void warn(String text) {
        findings.add(new Finding(false, text));
    }
}
