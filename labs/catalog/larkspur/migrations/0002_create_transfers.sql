CREATE TABLE transfers (
  id BIGSERIAL PRIMARY KEY,
  from_account TEXT NOT NULL REFERENCES accounts (id),
  to_account TEXT NOT NULL REFERENCES accounts (id),
  amount_cents BIGINT NOT NULL,
  fee_cents BIGINT NOT NULL
);
