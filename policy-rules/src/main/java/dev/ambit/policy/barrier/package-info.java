/**
 * Keeps an error from giving a hidden row away, while the source can still use its indexes.
 *
 * <p>A row filter alone is not enough, since the source runs a query's conditions in any order. Given
 * {@code WHERE <policy> AND reference::int > 0}, it may try the cast on a hidden row first, and quote that row's value
 * in the error. An expression or a part of a plan is <i>safe</i> if it cannot fail on any row, as {@code id = 7}
 * cannot. {@link dev.ambit.policy.hazard.Hazards} decides that. Only what is safe may meet a hidden row.
 *
 * <ul>
 *   <li>A <b>fence</b> is a subquery that the source must run by itself, with no condition pushed into it. The row
 *       filter and the safe conditions go inside, where they can use an index. What can fail stays outside, and meets
 *       only visible rows.
 *   <li>The <b>gate</b> makes the source evaluate certain constants, such as {@code current_date - 7}, before it reads
 *       any row. A constant that can fail then fails always or never, whatever the hidden rows hold. So a condition on
 *       it counts as safe, and may use an index.
 *   <li>The <b>shield</b> hides a column's statistics from the source's planner, which would otherwise try an operator
 *       that can fail on sample values from hidden rows. No fence stops that.
 *   <li>An <b>anchor</b> holds a call that can fail above a fence, in a source whose fences let all else through.
 *   <li>A <b>join group</b> is a tree of inner joins and filters, taken as one list of inputs and one list of
 *       conditions, so that they can be rearranged around fences.
 *   <li><b>Precomputation</b> moves a small part that can fail into a {@code WITH} table, which the gate computes in
 *       full beforehand. To read that table is safe, so its rows may look others up by an index.
 *   <li>A <b>key</b> is a value by which rows are looked up. One that can fail is computed ahead of the lookup, so that
 *       the comparison is safe: by {@code JoinKeys} for a join or an {@code EXISTS}, and by {@code OuterKeys} for
 *       any other correlated subquery.
 * </ul>
 *
 * <p>Together these are <i>the barrier</i>. Start at {@link dev.ambit.policy.barrier.Barriers}, which applies them.
 * It also runs {@code ParentJoins}, which spares the source a test and depends on where the fences stand.
 *
 * <p>A fence keeps the source from some of its own rewrites, so {@code Placement} makes those as it goes. None is needed
 * for safety. {@code Pushdown}, {@code ImpliedConditions} and {@code WantedKeys} bring conditions inside a fence.
 * {@code LateColumns}, {@code LateProjection} and {@code EarlyWindows} move what can fail upwards, so that more fits
 * inside. {@code EarlySort} brings a page's order inside, and {@code Decorrelation} keeps an outer row out.
 *
 * <p>The examples here are PostgreSQL's SQL, without the generated aliases. {@code <policy>} stands for a table's row
 * filter, {@code OFFSET '0'} is how a fence is spelled, and {@code reference} is a text column. "Before" and "after"
 * show a step's input and output. "Without" and "with" show the final SQL without and with that step.
 *
 * <p>Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy.barrier;

import org.jspecify.annotations.NullMarked;
