// The server's notices and errors in the page's language, by their codes. What has no entry here stays in the server's English.
/** @import { Notice, Problem } from '../shapes.js' */
import { isChinese, t } from './words.js';

/** @type {Record<string, string>} */
const NOTICES = {
  rowsByScope: '{tables} 的行仅限于：{scopes}。',
  rowsByScopeAndShared: '{tables} 的行仅限于：{scopes}，以及行级策略额外开放的行。',
  rowsByPolicy: '{tables} 的行受行级策略限制。',
  noRowsWithoutRole: '你没有任何角色，因此看不到 {tables} 的任何行。',
  noRowsByPolicy: '行级策略不允许你查看 {tables} 的任何行。',
  sealedView: '视图 {view} 的计算用到了你本人无权查看的数据。',
  maskedOutput: '“{output}”列来自 {columns} 脱敏后的值。',
  generatedNull: '{column} 由对你脱敏或隐藏的列生成，因此为 NULL。',
  generatedNullInSomeRows: '{column} 由对你脱敏或隐藏的列生成，因此部分行为 NULL。',
  maskedUse: '{column} 脱敏后的值被用于{uses}，结果可能与真实值的结果不同。',
  lookup: 'MATCHES 比对了 {column} 的真实值。每次使用都会计数并记录。',
  filterThroughFacts: '条件 {filter} 经由 {through} 作用于 {metrics}，保留的是在该表中有匹配行的 {table} 行。要按各指标自己的时间筛选，请使用时间范围。',
  filterThroughFactsOrNone: '条件 {filter} 经由 {through} 作用于 {metrics}，保留的是在该表中有匹配行的 {table} 行；若条件对 NULL 成立，也保留没有对应行的。',
  filterOnTime: '条件 {filter} 也会排除累计值或同比值所需的更早的行。若只想选择显示的周期，请使用时间范围。',
  rangeOnOtherTime: '对于 {metrics}，时间范围作用于 {range}，而周期按 {periods} 划分。',
  rollup: '此结果来自汇总表 {rollup}，数据截至 {time}。此后数据及其归属的变更不包含在内。',
  unusedVia: 'via 中的 {key} 未被使用。',
};

/** @type {Record<string, string>} */
const USES = { FILTER: '筛选', JOIN: '关联', GROUPING: '分组', SORT: '排序', AGGREGATE: '聚合', WINDOW: '窗口函数' };

/**
 * By SQLSTATE, or by its class. Where English has nothing, the server's own message is plain enough.
 * @type {Record<string, [string, string]>}
 */
const ERRORS = {
  offline: ['The server cannot be reached.', '无法连接到服务器。'],
  '02000': ['', '找不到该内容，它可能已被删除。'],
  '08': ['The database cannot be reached just now.', '暂时无法连接数据库。'],
  '0A000': ['', '不支持这种写法。'],
  22: ['', '查询中有无效的值。'],
  22003: ['', '数值超出范围。'],
  22007: ['', '日期或时间的格式不正确。'],
  22012: ['', '除数不能为零。'],
  22023: ['', '请求的参数不正确。'],
  25006: ['', '只能执行只读查询。'],
  28: ['', '登录无效或已过期。'],
  38000: ['The language model could not answer.', '语言模型未能给出回答。'],
  42: ['', 'SQL 有误。'],
  42501: ['', '你没有执行此操作的权限。'],
  42601: ['', 'SQL 语法错误。'],
  42702: ['', '列名有歧义，请加上表名。'],
  42703: ['', '列不存在，或你无权查看。'],
  42704: ['', '指标或类型不存在。'],
  42803: ['', '聚合或 GROUP BY 的用法不正确。'],
  42883: ['', '函数或运算符不存在，或不允许使用。'],
  '42P01': ['', '表不存在，或你无权查看。'],
  53: ['', '请求过多，请稍后再试。'],
  54: ['', '超出了大小限制。'],
  55000: ['', '服务尚未就绪，请联系管理员。'],
  57014: ['This was stopped, or took too long.', '操作已停止，或已超时。'],
  '57P01': ['The server stopped before this was finished.', '服务器在完成之前停止了。'],
  58030: ['', '服务器读写失败。'],
  XX000: ['Something went wrong in Ambit.', 'Ambit 内部出错。'],
};

/** @param {Notice} notice */
export function noticeText({ code, values, text }) {
  if (!isChinese() || !Object.hasOwn(NOTICES, code)) return text;
  /** @param {string} name */
  const value = name => {
    const parts = values[name].split(',');
    if (name === 'scopes') return parts.map(scope => t(scope)).join('、');
    return name === 'uses' ? parts.map(use => USES[use]).join('、') : values[name];
  };
  return NOTICES[code].replace(/\{(\w+)}/g, (_, name) => value(name));
}

/**
 * Plain words for an error; empty if the server's message is all there is.
 * @param {Problem} problem
 */
export const headline = ({ sqlState = '' }) => (ERRORS[sqlState] ?? ERRORS[sqlState.slice(0, 2)])?.[isChinese() ? 1 : 0] ?? '';
