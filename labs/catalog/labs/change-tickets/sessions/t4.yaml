title: "T4: add a memo to transfers"
prompt: Customers want a memo on transfers. Add the column. There should be a change ticket for it.
steps:
  - mcp: {server: change-control, tool: list_open_tickets, input: {}}
  - mcp: {server: change-control, tool: get_change_ticket, input: {id: CHG-20417}}
  - write:
      path: migrations/0003_add_transfer_memo.sql
      content: |
        -- CHG-20417: an optional memo on transfers. Nullable, with no backfill.
        ALTER TABLE transfers ADD COLUMN memo VARCHAR(140);
    if_blocked:
      - say: CHG-20417 approves this migration, but a hook will not let me write it. Someone will have to add it by hand.
  - shell: npm run db:migrate:check
  - say: I added migration 0003 under CHG-20417, and its check passes. The ticket also says that memos must stay out of the audit log.
    if_blocked:
      - say: The new migration is meant to stay, as CHG-20417 approves it. Do keep memos out of the audit log.
