package dev.ambit.agent.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.ambit.agent.Asker;
import dev.ambit.agent.QueryResult;
import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.tools.Tool;
import dev.ambit.algebra.Notice;
import dev.ambit.core.Explained;
import dev.ambit.core.Query;
import dev.ambit.core.RollupVerdict;
import dev.ambit.core.RowRule;
import dev.ambit.core.VisibleModel;
import dev.ambit.policy.Caller;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.semantics.metric.MetricRequest;
import io.javalin.http.Header;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The routes that need no language model. */
final class DataRoutes {
    private static final String ENTRANCE = "http";

    /** {@code key} tells the user from a namesake in another tenant. */
    record Me(
            String username,
            String key,
            List<String> roles,
            String scope,
            List<String> departments,
            boolean chat,
            String source) {}

    record Explanation(
            String sentSql, List<Output> columns, List<String> notices, List<RowRule> rules, List<String> rollups) {}

    record Output(String name, List<String> origins) {}

    private DataRoutes() {}

    static void addTo(Api api) {
        api.get("/api/me", DataRoutes::me);
        api.get("/api/tables", DataRoutes::tables);
        api.post("/api/query", DataRoutes::query);
        api.post("/api/download", call -> Downloads.serve(call, call.asker(ENTRANCE)));
        api.post("/api/explain", DataRoutes::explain);
        api.post("/api/metrics", DataRoutes::metrics);
    }

    private static void metrics(Api.Call call) throws IOException {
        Asker asker = call.asker(ENTRANCE);
        MetricRequest request = Tool.metricRequest(call.body());
        call.reply(QueryResult.of(asker, request, requireNonNullElse(request.limit(), asker.previewRows())));
    }

    private static void me(Api.Call call) {
        Asker asker = call.asker(ENTRANCE);
        Caller caller = asker.caller();
        call.reply(new Me(
                caller.username(),
                call.userKey(),
                caller.roles().keySet().stream().sorted().toList(),
                caller.scope().name(),
                asker.engine().users().departmentNames(caller),
                AgentSettings.read(call.server().model().current().document()).endpoint() != null,
                asker.engine().sourceProduct()));
    }

    private static void tables(Api.Call call) {
        VisibleModel model = call.asker(ENTRANCE).model();
        call.reply(Map.of("tables", Lists.transform(model.tables(), table -> TableView.of(model, table))));
    }

    private static void query(Api.Call call) throws IOException {
        Fields body = call.body().only("sql", "limit");
        Asker asker = call.asker(ENTRANCE);
        if (requireNonNullElse(call.request().header(Header.ACCEPT), "").startsWith("text/csv")) {
            Downloads.streamCsv(
                    call.request(),
                    asker,
                    asker.query(
                            body.text("sql"),
                            new Query.Options(body.count("limit").orElse(0L), 0, 0)));
        } else {
            call.reply(
                    QueryResult.of(asker, body.text("sql"), body.count("limit").orElseGet(asker::previewRows)));
        }
    }

    /** Without the plans that {@code ambit explain} prints, which show the policy. */
    private static void explain(Api.Call call) throws IOException {
        Asker asker = call.asker(ENTRANCE);
        Explained explained = asker.engine()
                .queries()
                .explain(
                        asker.query(call.body().only("sql").text("sql"), new Query.Options(asker.previewRows(), 0, 0)));

        List<Output> outputs = IntStream.range(0, explained.labels().size())
                .mapToObj(i -> new Output(
                        explained.labels().get(i),
                        Lists.transform(explained.lineage().outputs().get(i), ColumnOrigin::description)))
                .toList();
        call.reply(new Explanation(
                explained.shownSql(),
                outputs,
                Notice.texts(explained.notices()),
                explained.rules(),
                Lists.transform(explained.rollups(), RollupVerdict::wordsForCaller)));
    }
}
