package dev.ambit;

import static java.util.Objects.requireNonNull;

import dev.ambit.agent.Asker;
import dev.ambit.algebra.Notice;
import dev.ambit.core.Engine;
import dev.ambit.core.Explained;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.RollupVerdict;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Limits;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.AmbitException;
import dev.ambit.jdbc.CurrentUserDataSource;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.semantics.TableNames;
import dev.ambit.semantics.TableSearch;
import dev.ambit.semantics.metric.MetricSql;
import dev.ambit.semantics.metric.MetricWriter;
import dev.ambit.source.Database;
import dev.ambit.source.SourceKinds;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * An open model, which answers each user's SQL on only what that user may see. It is thread-safe and holds a pool of
 * connections: open one and keep it.
 *
 * <p>Ambit does not authenticate. The host must know who a user is before it passes their name. Every refusal and
 * failure is an {@link AmbitException}.
 */
public final class Ambit implements AutoCloseable {
    private final Engine engine;
    private final String entrance;

    private Ambit(Engine engine, String entrance) {
        this.engine = engine;
        this.entrance = entrance;
    }

    /** Reads the model and checks it against its source. */
    public static Ambit open(Path model) {
        return builder(model).open();
    }

    public static Builder builder(Path model) {
        requireNonNull(model, "model");
        return new Builder(() -> ModelDocument.read(model, System.getenv()));
    }

    /**
     * For a model that is in no file. It has no folder, so it is refused if it enforces a lock, or if its {@code
     * include} or {@code audit.file} is a relative path.
     */
    public static Builder builderFromText(String json) {
        requireNonNull(json, "json");
        return new Builder(() -> ModelDocument.parse(json, null, System.getenv()));
    }

    /** Reads the text as if {@code file} held it: relative paths and the lock are beside that file, which need not exist. */
    public static Builder builderFromText(String json, Path file) {
        requireNonNull(json, "json");
        requireNonNull(file, "file");
        return new Builder(() -> ModelDocument.parse(json, file, System.getenv()));
    }

    /**
     * Runs one query as {@code user}. To read past the model's {@code maxRows} is an error.
     *
     * @param parameters the values of {@code $1}, {@code $2} and so on
     */
    public Result query(String user, String sql, @Nullable Object... parameters) {
        return query(AmbitUser.named(user), sql, parameters);
    }

    public Result query(AmbitUser user, String sql, @Nullable Object... parameters) {
        return run(user, sql, parameters, Query.Options.NONE);
    }

    /** Like {@link #query}, but it stops at the model's {@code previewRows}; see {@link Result#isTruncated()}. */
    public Result preview(String user, String sql, @Nullable Object... parameters) {
        return preview(AmbitUser.named(user), sql, parameters);
    }

    public Result preview(AmbitUser user, String sql, @Nullable Object... parameters) {
        return run(user, sql, parameters, previewOptions());
    }

    /** Writes the SQL for some metrics, and runs it as {@link #query} does. */
    public Result queryMetrics(String user, MetricQuery query) {
        return queryMetrics(AmbitUser.named(user), query);
    }

    public Result queryMetrics(AmbitUser user, MetricQuery query) {
        return run(user, query, Query.Options.NONE);
    }

    /** Like {@link #queryMetrics}, but without a limit of its own it stops at the model's {@code previewRows}. */
    public Result previewMetrics(String user, MetricQuery query) {
        return previewMetrics(AmbitUser.named(user), query);
    }

    public Result previewMetrics(AmbitUser user, MetricQuery query) {
        return run(user, query, query.request().limit() == null ? previewOptions() : Query.Options.NONE);
    }

    /** The metrics that {@code user} may ask for, in the model's order. */
    public List<MetricInfo> metrics(String user) {
        return metrics(AmbitUser.named(user));
    }

    public List<MetricInfo> metrics(AmbitUser user) {
        return visibleTo(user).metrics().values().stream().map(MetricInfo::of).toList();
    }

    /** The tables and views that exist for {@code user}, in the model's order. */
    public List<TableInfo> tables(String user) {
        return tables(AmbitUser.named(user));
    }

    public List<TableInfo> tables(AmbitUser user) {
        return visibleTo(user).tables().stream().map(TableInfo::of).toList();
    }

    /** Those whose names, descriptions, synonyms or metrics match some words, with the best first. */
    public List<TableInfo> searchTables(String user, String words) {
        return searchTables(AmbitUser.named(user), words);
    }

    public List<TableInfo> searchTables(AmbitUser user, String words) {
        VisibleModel model = visibleTo(user);
        return TableSearch.ranked(model, words).stream().map(TableInfo::of).toList();
    }

    /** One of them. A table that is hidden from {@code user} is refused as one that does not exist. */
    public TableInfo describeTable(String user, String table) {
        return describeTable(AmbitUser.named(user), table);
    }

    public TableInfo describeTable(AmbitUser user, String table) {
        return TableInfo.of(TableNames.find(visibleTo(user).tables(), table));
    }

    /** Shows what a query becomes for {@code user}, without running it. */
    public Explanation explain(String user, String sql) {
        return explain(AmbitUser.named(user), sql);
    }

    public Explanation explain(AmbitUser user, String sql) {
        Explained explained = engine.queries().explain(Query.of(user.at(entrance), sql, Query.Options.NONE));

        List<Explanation.Lineage> lineage = IntStream.range(
                        0, explained.labels().size())
                .mapToObj(i -> new Explanation.Lineage(
                        explained.labels().get(i),
                        explained.lineage().outputs().get(i).stream()
                                .map(ColumnOrigin::description)
                                .toList()))
                .toList();
        return new Explanation(
                explained.before(),
                explained.after(),
                explained.sentSql(),
                lineage,
                Notice.texts(explained.notices()),
                explained.rollups().stream().map(RollupVerdict::words).toList());
    }

    /**
     * One {@link DataSource} for all users. It asks {@code currentUser} at each {@code getConnection}, on the calling
     * thread, and refuses if there is none. It asks again at each statement, and refuses if the user is then another.
     *
     * <p>Its connections hold nothing of the database's, so they need no pool.
     */
    public DataSource asDataSource(Supplier<Optional<AmbitUser>> currentUser) {
        requireNonNull(currentUser, "currentUser");
        return new CurrentUserDataSource(engine, () -> currentUser.get().map(user -> user.at(entrance)));
    }

    /** Cancels the queries that are still running and closes Ambit's own connections. */
    @Override
    public void close() {
        engine.close();
    }

    private Result run(AmbitUser user, String sql, @Nullable Object[] parameters, Query.Options options) {
        Origin origin = user.at(entrance);
        List<@Nullable Argument> arguments = new ArrayList<>(parameters.length);
        for (Object value : parameters) {
            arguments.add(engine.values().argument(value));
        }
        Query query = new Query(origin, requireNonNull(sql, "sql"), false, arguments, options);
        return run(query, new MetricSql(sql, List.of(), List.of(), Map.of()));
    }

    private Result run(AmbitUser user, MetricQuery query, Query.Options options) {
        try {
            MetricSql written = MetricWriter.write(visibleTo(user), query.request());
            return run(Query.of(user.at(entrance), written.sql(), options), written);
        } catch (AmbitException e) {
            // Its place is in SQL that the caller has not seen.
            throw e.at(null);
        }
    }

    private Result run(Query query, MetricSql written) {
        return new Result(engine.queries().run(query, new Cancellation()), new Values(engine.values()), written);
    }

    private Query.Options previewOptions() {
        Limits limits = engine.model().limits();
        return new Query.Options(Math.min(limits.previewRows(), limits.maxRows()), 0, 0);
    }

    private VisibleModel visibleTo(AmbitUser user) {
        return asker(user).model();
    }

    /** Refuses a user who could ask nothing. */
    Asker asker(AmbitUser user) {
        Origin origin = user.at(entrance);
        engine.queries().admit(origin);
        return new Asker(() -> engine, origin);
    }

    /** Opens a model with parts of the host's own. */
    public static final class Builder {
        private final Supplier<ModelDocument> model;
        private @Nullable DataSource dataSource;
        private @Nullable Directory directory;
        private String entrance = "api";

        private Builder(Supplier<ModelDocument> model) {
            this.model = model;
        }

        /** Borrows pgJDBC connections from the host, in place of the model's URL and account. Ambit never closes it. */
        public Builder dataSource(DataSource dataSource) {
            this.dataSource = requireNonNull(dataSource, "dataSource");
            return this;
        }

        /** Asks the host who a user is, in place of the model's directory queries. The model's {@code users} come first. */
        public Builder directory(Directory directory) {
            this.directory = requireNonNull(directory, "directory");
            return this;
        }

        /** What the audit gives as {@code entrance}; {@code api} by default. */
        public Builder entrance(String entrance) {
            this.entrance = requireNonNull(entrance, "entrance");
            return this;
        }

        public Ambit open() {
            ModelDocument document = model.get();
            Model loaded = dataSource == null
                    ? ModelLoader.load(document)
                    : ModelLoader.loadWithoutAccount(document, SourceKinds.of(dataSource));
            Database source = dataSource == null
                    ? loaded.source().connect()
                    : loaded.source().kind().borrow(dataSource);
            return new Ambit(
                    Engines.open(loaded, source, directory == null ? null : new HostAccounts(directory)), entrance);
        }
    }
}
