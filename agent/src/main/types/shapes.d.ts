// What the server sends, as openapi.json describes it.

export interface Site { demo: { accounts: string[]; password: string } | null; oidc: boolean }
export interface Me { username: string; key: string; roles: string[]; scope: string; departments: string[]; chat: boolean; source: string }

export interface Position { line: number; column: number }
export interface Problem { sqlState?: string; message: string; hint?: string; position?: Position }

export interface Format { style: 'currency' | 'percent' | 'decimal'; currency: string | null; decimals: number | null }
export interface Notice { code: string; values: Record<string, string>; text: string }
export interface Explanation {
  notices: Notice[];
  rules: { table: string; descriptions: string[] }[];
  columns: { name: string; sources: { column: string; masked: boolean }[] }[];
}
export interface ResultColumn { name: string; type: string; numeric: boolean; masked: boolean; format?: Format }
export interface Result {
  sql: string;
  columns: ResultColumn[];
  rows: (string | null)[][];
  truncated: boolean;
  scope: string;
  limited: string[];
  notices: string[];
  sentSql: string;
  paths?: { from: string; to: string; via: string[] }[];
  explanation?: Explanation;
}

export interface Named { name: string; description: string | null; synonyms: string[] }
export interface Column extends Named { type: string; masked: boolean; primaryKey: boolean }
export interface Metric extends Named { id: string; definition: string; inSql: boolean }
export interface Table extends Named { columns: Column[]; dimensions: Column[]; metrics: Metric[]; related: string[]; terms: string[] }
export interface MetricRequest {
  metrics: string[];
  dimensions?: string[];
  timeGrain?: string;
  timeRange?: { from?: string; to?: string };
  orderBy?: string[];
  limit?: number;
}

export interface Call { tool: string; arguments: string; result?: Result; error?: Problem }
export interface Round { text: string; calls: Call[] }
export interface Turn { question: string; rounds: Round[]; error?: Problem; withheld?: boolean }
export interface Conversation { id: string; title: string; updated: number }

export type AnswerEvent =
  | { name: 'start'; data: { conversation: string } }
  | { name: 'text'; data: { text: string } }
  | { name: 'retry' }
  | { name: 'waiting'; data: { seconds: number } }
  | { name: 'call' | 'result'; data: Call };
