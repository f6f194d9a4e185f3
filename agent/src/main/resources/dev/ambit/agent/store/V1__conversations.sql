-- For SQLite and PostgreSQL alike. A released migration never changes: Flyway checks its text.
CREATE TABLE conversation (
  id text PRIMARY KEY,
  owner text NOT NULL,
  title text NOT NULL,
  updated bigint NOT NULL
);
CREATE INDEX conversation_by_owner ON conversation (owner, updated);

CREATE TABLE turn (
  conversation text NOT NULL REFERENCES conversation (id) ON DELETE CASCADE,
  number integer NOT NULL,
  content text NOT NULL,
  PRIMARY KEY (conversation, number)
);
