package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.core.WholePolicy;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.core.model.SourceModel;
import dev.ambit.rollout.Draft.LeftOut;
import dev.ambit.rollout.Draft.Outcome;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over a source, which puts the guesses together as a model and a review. It writes no file. */
final class DraftRun {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Inspector source;
    private final SourceModel account;
    private final Consumer<String> progress;
    private final DraftTables tables;
    private final @Nullable KnownDirectory directory;
    private final Tenancy tenancy;
    private final SourceFacts facts;
    private final RowGuesser guesser;
    private final ObjectNode model = JSON.createObjectNode();
    private final List<String> review = new ArrayList<>();
    private final List<LeftOut> leftOut = new ArrayList<>();
    private final Map<String, Sample> samples = new HashMap<>();
    private final Map<String, StoredTable> exposed = new LinkedHashMap<>();
    private final ColumnGrants forDirectory = new ColumnGrants();

    record Drafted(Outcome outcome, ObjectNode model, Map<String, StoredTable> exposed) {}

    DraftRun(Inspector source, SourceModel account, DraftRequest request, Consumer<String> progress) {
        this.source = source;
        this.account = account;
        this.progress = progress;
        tables = new DraftTables(
                source,
                request.schemas().isEmpty()
                        ? List.of(account.schema())
                        : request.schemas().stream()
                                .map(written -> account.kind().schemaNamed(account.url(), written))
                                .toList());
        directory = KnownDirectory.among(tables).orElse(null);
        tenancy = new Tenancy(tables, NamedColumns.of("--tenant-column", request.tenantColumns(), tables), directory);
        facts = SourceFacts.read(account.kind(), source);
        guesser = new RowGuesser(tables, directory, tenancy, facts, request);
    }

    Drafted run(Path out) {
        String username = addSource();
        int done = 0;
        for (String name : tables.names()) {
            progress.accept("[" + ++done + "/" + tables.names().size() + "] " + name);
            Sample.read(source, tables.get(name), column -> true).ifPresent(sample -> samples.put(name, sample));
            if (guesser.guess(name) instanceof RowGuess.Sure) {
                exposed.put(name, tables.get(name));
            }
        }
        if (directory == null) {
            model.putObject("users");
            review.add(
                    "No user tables were recognised, so nobody can ask yet. Add \"directory\" queries, or list people under \"users\".");
        } else {
            addDirectory(directory);
        }
        reviewTenants();
        AlwaysDraft always = new AlwaysDraft(
                tables, exposed.keySet(), tenancy, samples, account.kind().dialect());
        always.rules().forEach((column, condition) -> {
            model.withObjectProperty("always")
                    .putObject(column)
                    .put("column", column)
                    .put("where", condition);
            review.add("Each table that has " + column + " shows only the rows where " + condition);
        });
        model.putObject("tables");
        tables.names().forEach(name -> addTable(name, always));
        List<String> roleSql = exposed.isEmpty()
                ? List.of()
                : account.kind().readerScript(bind(out).columnsRead().plus(forDirectory));
        return new Drafted(new Outcome(exposed.size(), review, leftOut, roleSql, username), model, exposed);
    }

    /** Without the lock, whose file is not there yet. */
    private WholePolicy bind(Path out) {
        ObjectNode unlocked = model.deepCopy().without("lock");
        return Engines.policyOf(
                ModelLoader.load(new ModelDocument(out, unlocked, Map.of(Draft.PASSWORD_VARIABLE, ""))), source);
    }

    /** Returns the account that the model connects as. */
    private String addSource() {
        boolean canWrite = source.powerToWrite(tables.names().stream()
                        .map(name -> tables.get(name).table().getQualifiedName())
                        .toList())
                .isPresent();
        String username = canWrite ? ColumnGrants.READER : requireNonNull(account.username());
        ObjectNode section = model.put("version", 1)
                .putObject("source")
                .put("url", account.url())
                .put("username", username)
                .put("schema", account.schema());
        if (canWrite || account.password() != null) {
            section.put("password", "${" + Draft.PASSWORD_VARIABLE + "}");
        }
        model.put("combineRoles", "union").put("lock", "enforce");
        return username;
    }

    private void addDirectory(KnownDirectory known) {
        progress.accept("Recognised " + known.name() + " user tables");
        String users = known.users().table();
        String tenant = tenancy.columnOf(users);
        known.reads().asMap().forEach((table, columns) -> forDirectory.add(List.of(account.schema(), table), columns));
        String selected = "u." + known.users().key();
        String named = "u." + known.login() + " = :username";
        if (tenant != null) {
            String column = "u." + account.kind().dialect().identifierIfNeeded(tenant);
            selected += ", " + column + " AS tenant";
            named = "(" + named + " OR concat(u." + known.login() + ", '@', " + column + ") = :username)";
            forDirectory.add(List.of(account.schema(), users), List.of(tenant));
        }
        String user = known.liveUsers() + " AND " + named;
        ObjectNode queries = model.putObject("directory").put("account", "SELECT " + selected + " " + user);
        known.queries().forEach(queries::put);
        // The account may be allowed this column and not the whole table.
        Sample hashes =
                Sample.read(source, tables.get(users), "password"::equals).orElse(Sample.NONE);
        if (hashes.of("password").stream().anyMatch(hash -> hash.startsWith("$2") || hash.startsWith("{bcrypt}$2"))) {
            queries.put("password", "SELECT u.password " + user);
            forDirectory.add(List.of(account.schema(), users), List.of("password"));
        }
    }

    private void reviewTenants() {
        if (!tenancy.isInForce()) {
            exposed.keySet().stream()
                    .flatMap(name -> tenancy.possibleColumn(name).stream())
                    .distinct()
                    .forEach(column -> review.add(
                            "If " + column + " keeps tenants apart, draft again with --tenant-column " + column));
        } else if (directory == null || tenancy.columnOf(directory.users().table()) == null) {
            review.add(
                    "Each caller needs the attribute \"tenant\", from \"attributes\" under \"users\" or as a column of \"directory.account\".");
        } else {
            review.add(
                    "Each caller stays in their own tenant, administrators too. Where two tenants' users share a name, each signs in as NAME@TENANT, or with a token that has their id.");
        }
    }

    private void addTable(String name, AlwaysDraft always) {
        RowGuess guess = guesser.guess(name);
        Map<String, Personal.Finding> personal =
                samples.getOrDefault(name, Sample.NONE).personal(tables.get(name));
        ObjectNode entry = JSON.createObjectNode().set("rows", always.complete(name, guess.rows()));
        personal.forEach((column, finding) -> entry.withObjectProperty("columns")
                .set(column, JSON.valueToTree(finding.kind().mask())));
        if (guess instanceof RowGuess.Unsure unsure) {
            if (unsure.forFew() || (unsure.rows().isOpen() && !personal.isEmpty())) {
                entry.putArray("grantedTo").add(Draft.SOME_ROLE);
            }
            leftOut.add(new LeftOut(name, unsure.why(), entry.textNode(name) + ": " + entry));
            personal.forEach((column, finding) ->
                    review.add(name + "." + column + " needs a mask if it is exposed: it " + finding));
        } else if (guess instanceof RowGuess.Sure sure) {
            model.withObjectProperty("tables").set(name, entry);
            if (sure.byCreator()) {
                review.add(name + " goes by who made each row. If it is a list for everybody, draft again with --open "
                        + name);
            }
            always.unclearIn(name)
                    .forEach(column -> review.add(name + "." + column
                            + " may mark deleted rows, but not with 0 for the others, so all are shown"));
            if (!samples.containsKey(name)) {
                review.add(name + ": its values could not be read, so personal data was sought by name only");
            }
            personal.forEach((column, finding) -> review.add(name + "." + column + " is masked: it " + finding));
        }
        facts.warning(name, tables.get(name)).ifPresent(review::add);
    }
}
