// Every word of the page, in English and in Chinese.
/** @type {Record<string, [string, string]>} */
const WORDS = {
  tagline: ['Ask your data. See only what is yours.', '向数据提问，只看你该看的。'],
  username: ['User name', '用户名'],
  password: ['Password', '密码'],
  token: ['Token', '令牌'],
  singleSignOn: ['Sign in with your company account', '使用公司账号登录'],
  useToken: ['Use a token', '使用令牌'],
  usePassword: ['Use a password', '使用密码'],
  signIn: ['Sign in', '登录'],
  signOut: ['Sign out', '退出'],
  wrongPassword: ['The name or the password is wrong.', '用户名或密码不正确。'],
  demoAs: ['Try as', '切换账号'],
  otherLanguage: ['中文', 'English'],
  chat: ['Chat', '对话'],
  console: ['SQL', 'SQL'],
  schema: ['Tables', '数据表'],
  history: ['History', '历史'],
  newChat: ['New chat', '新对话'],
  delete: ['Delete', '删除'],
  confirmDelete: ['Delete this conversation?', '删除这段对话？'],
  welcome: ['What would you like to know?', '想了解什么？'],
  welcomeMore: ['Answers cover only the data that you may see.', '回答只涉及你有权查看的数据。'],
  askHere: ['Ask a question', '输入问题'],
  send: ['Send', '发送'],
  stop: ['Stop', '停止'],
  stopped: ['Stopped.', '已停止。'],
  brokeOff: ['The answer broke off.', '回答中断了。'],
  thinking: ['Thinking…', '思考中…'],
  listTables: ['Looking for tables', '查找数据表'],
  describeTables: ['Reading table definitions', '读取表结构'],
  executeSql: ['Running a query', '执行查询'],
  queryMetrics: ['Computing metrics', '计算指标'],
  refused: ['A step was refused', '有一步被拒绝'],
  withheld: ['This answer is withheld, since your access has changed.', '你的权限已变更，此回答暂不显示。'],
  runAgain: ['Run it again', '重新运行'],
  noModel: ['Chat needs a language model', '对话需要一个语言模型'],
  noModelHow: [
    'Set these for any OpenAI-compatible endpoint, and start Ambit again. The SQL console works without one.',
    '为任意兼容 OpenAI 的接口设置以下环境变量，然后重新启动 Ambit。SQL 控制台无需模型即可使用。',
  ],
  run: ['Run', '运行'],
  runKeys: ['Ctrl+Enter runs the query', '按 Ctrl+Enter 运行'],
  running: ['Running…', '运行中…'],
  place: ['line {0}, column {1}', '第 {0} 行，第 {1} 列'],
  row: ['1 row', '1 行'],
  rows: ['{0} rows', '{0} 行'],
  cut: ['Only the first {0} rows', '仅显示前 {0} 行'],
  limitedTo: ['Limited to {0}', '范围：{0}'],
  byPolicy: ['Limited by a row policy', '受行级策略限制'],
  unlimited: ['No rows withheld', '未过滤任何行'],
  masked: ['masked', '已脱敏'],
  maskedColumns: ['Masked: {0}', '已脱敏：{0}'],
  key: ['key', '主键'],
  download: ['Download CSV', '下载 CSV'],
  showSql: ['SQL', 'SQL'],
  asWritten: ['As written', '原始查询'],
  asSent: ['As sent to the database', '实际发送给数据库的查询'],
  openInConsole: ['Open in the console', '在控制台中打开'],
  chartOf: ['{0} by {1}', '按 {1} 的 {0}'],
  findTable: ['Find a table or a column', '查找表或列'],
  noTable: ['No table matches.', '没有匹配的表。'],
  preview: ['Show rows', '查看数据'],
  metrics: ['Metrics', '指标'],
  ALL: ['all departments', '全部部门'],
  DEPT_AND_SUB: ['your departments and those below', '本部门及下级部门'],
  DEPT: ['your departments', '本部门'],
  SELF: ['your own rows', '仅本人'],
  CUSTOM: ['the departments listed for you', '指定的部门'],
  MIXED: ['what your roles allow', '你的角色允许的范围'],
  NONE: ['tables open to all', '仅公开的表'],
};

let chinese = (localStorage.getItem('language') ?? navigator.language).startsWith('zh');

export const language = () => (chinese ? 'zh-CN' : 'en');

export function switchLanguage() {
  chinese = !chinese;
  localStorage.setItem('language', language());
}

/** @param {string} key */
export const knows = key => Object.hasOwn(WORDS, key);

/** @type {(key: string, ...values: (string | number)[]) => string} */
export const t = (key, ...values) => WORDS[key][chinese ? 1 : 0].replace(/\{(\d)}/g, (_, n) => String(values[n]));
