package dev.ambit.semantics.metric;

import dev.ambit.algebra.Notice;
import dev.ambit.core.model.MetricFormat;
import dev.ambit.semantics.join.JoinPath;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a request has become.
 *
 * @param formats by the output's place, from 0
 */
public record MetricSql(String sql, List<JoinPath> paths, List<Notice> notices, Map<Integer, MetricFormat> formats) {
    /** The policy's notices, and then the request's own. */
    public List<Notice> noticesWith(List<Notice> ofPolicy) {
        return Stream.concat(ofPolicy.stream(), notices.stream()).toList();
    }
}
