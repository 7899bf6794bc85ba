-- One row an invoice.
CREATE TABLE invoices (
    number TEXT PRIMARY KEY,
    total_cents BIGINT NOT NULL,
    paid BOOLEAN NOT NULL DEFAULT FALSE
);
