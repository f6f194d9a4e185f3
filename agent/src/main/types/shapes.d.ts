// What the server sends, as openapi.json describes it.

export interface Me { username: string; key: string; roles: string[]; scope: string; departments: string[]; chat: boolean }
export interface Demo { accounts: string[]; password: string }

export interface Position { line: number; column: number }
export interface Problem { sqlState?: string; message: string; hint?: string; position?: Position }

export interface ResultColumn { name: string; type: string; numeric: boolean; masked: boolean }
export interface Result {
  sql: string;
  columns: ResultColumn[];
  rows: (string | null)[][];
  truncated: boolean;
  scope: string;
  limited: string[];
  notices: string[];
  sentSql: string;
}

export interface Column { name: string; type: string; description: string | null; masked: boolean; primaryKey: boolean }
export interface Metric { name: string; description: string | null }
export interface Table { name: string; description: string | null; columns: Column[]; metrics: Metric[] }

export interface Call { tool: string; arguments: string; result?: Result; error?: Problem }
export interface Turn { question: string; rounds: { text: string; calls: Call[] }[]; error?: Problem; withheld?: boolean }
export interface Conversation { id: string; title: string; updated: number }

export type AnswerEvent =
  | { name: 'start'; data: { conversation: string } }
  | { name: 'text'; data: { text: string } }
  | { name: 'retry' }
  | { name: 'call' | 'result'; data: Call };
