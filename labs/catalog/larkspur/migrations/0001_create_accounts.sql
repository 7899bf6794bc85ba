CREATE TABLE accounts (
  id TEXT PRIMARY KEY,
  balance_cents BIGINT NOT NULL DEFAULT 0
);
