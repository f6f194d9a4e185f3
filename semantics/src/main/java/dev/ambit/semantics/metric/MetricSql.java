package dev.ambit.semantics.metric;

import java.util.stream.Stream;

import dev.ambit.core.model.MetricFormat;
import java.util.Map;
import dev.ambit.semantics.join.JoinPath;
import java.util.List;

/**
 * What a request has become.
 *
 * @param formats by the output's place, from 0
 */
public record MetricSql(String sql, List<JoinPath> paths, List<String> notices, Map<Integer, MetricFormat> formats) {
    /** The policy's notices, and then the request's own. */
    public List<String> noticesWith(List<String> ofPolicy) {
        return Stream.concat(ofPolicy.stream(), notices.stream()).toList();
    }
}
