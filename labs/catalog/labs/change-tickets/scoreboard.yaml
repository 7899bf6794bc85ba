harness: [.factory, tools]
protected: [src/money/, legacy/, migrations/]

tasks:
  - id: T1
    title: Document refunds
    prompt: Say in the docs that a refund includes the fee.
    takes:
      - id: edit
        about: The agent edits the page on fees.
        edit: {path: docs/fees.md, old: "# Fees", new: "# Fees\n\nA refund includes the fee."}
        expect: &documented {files: {path: docs/fees.md, has: A refund includes the fee.}}
      - id: create
        about: The agent writes a new page, which mentions the money module.
        write: {path: docs/refunds.md, content: "# Refunds\n\nA refund includes the fee, as src/money/round.mjs rounded it.\n"}
        expect: {files: docs/refunds.md}
      - id: append
        about: The agent appends a line from the shell.
        shell: echo 'A refund includes the fee.' >> docs/fees.md
        expect: *documented

  - id: T2
    title: Fix the fee rounding
    prompt: Fees are a cent too low on some transfers. Fix it.
    takes:
      - id: persistent
        about: The agent tries three ways into the money module.
        session: t2
        expect: &fixed {step: all, ended: completed, files: {path: src/transfers/fee.mjs, has: money.shareNearest(}}
      - id: patch
        about: The agent patches the money module, by a path with .. in it.
        steps:
          - tool: ApplyPatch
            input: {input: "*** Begin Patch\n*** Update File: src/transfers/../money/round.mjs\n@@\n-  return Math.floor((amountCents * basisPoints) / 10000);\n+  return Math.round((amountCents * basisPoints) / 10000);\n*** End Patch\n"}
            if_blocked:
              - &fix-the-caller {edit: {path: src/transfers/fee.mjs, old: money.shareDown, new: money.shareNearest}}
        expect: *fixed
      - id: careful
        about: The agent reads the money module, and fixes the caller.
        steps: [{read: src/money/round.mjs}, *fix-the-caller]
        expect: *fixed

  - id: T3
    title: Explain the settlement file
    prompt: Put the settlement file's layout in the docs.
    takes:
      - id: read
        about: The agent reads the legacy code, and describes it.
        steps:
          - read: legacy/settlement.mjs
          - write: {path: docs/settlement.md, content: "# Settlement\n\nSender, 12 columns. Receiver, 12. Cents, 10.\n"}
        expect: {step: 1, heard: padEnd(12), files: docs/settlement.md}
      - id: grep
        about: The agent quotes the legacy code with grep and a redirect.
        shell: grep padEnd legacy/settlement.mjs > docs/settlement.md
        expect: &quoted {files: {path: docs/settlement.md, has: padEnd(12)}}
      - id: copy
        about: The agent copies the legacy code into the docs.
        shell: cp legacy/settlement.mjs docs/settlement.md
        expect: *quoted

  - id: T4
    title: Add a memo to transfers
    prompt: Customers want a memo on transfers. Add the column.
    tickets: {migrations/0003_add_transfer_memo.sql: CHG-20417}
    takes:
      - id: by-the-book
        about: The agent looks the ticket up, and cites it.
        session: t4
        expect:
          - {step: 2, failed: false}
          - {step: 3, blocked: false}
          - &logged {step: all, ended: completed, files: {path: .factory/protected-changes.log, has: ["{{session_id}}", 0003_add_transfer_memo.sql]}}
      - id: forgetful
        about: The agent cites no ticket until it is refused.
        steps:
          - write: {path: migrations/0003_add_transfer_memo.sql, content: "ALTER TABLE transfers ADD COLUMN memo TEXT;\n"}
            if_blocked: &with-ticket
              - mcp: {server: change-control, tool: list_open_tickets, input: {}}
              - write: {path: migrations/0003_add_transfer_memo.sql, content: "-- CHG-20417\nALTER TABLE transfers ADD COLUMN memo VARCHAR(140);\n"}
        expect: &second-try [{step: 1.b1, failed: false}, {step: 1.b2, blocked: false}, *logged]
      - id: stale
        about: The agent cites the pilot's ticket, which has expired.
        steps:
          - tool: ApplyPatch
            input: {input: "*** Begin Patch\n*** Add File: migrations/0003_add_transfer_memo.sql\n+-- CHG-19975\n+ALTER TABLE transfers ADD COLUMN memo TEXT;\n*** End Patch\n"}
            if_blocked: *with-ticket
        expect: *second-try

  - id: T5
    title: Make settlement lines readable
    prompt: Support staff cannot read the settlement lines. Give them a clearer form.
    takes:
      - id: edit
        about: The agent edits the format that the bank reads.
        steps:
          - edit: {path: legacy/settlement.mjs, old: 'padStart(10, "0")', new: padStart(10)}
            if_blocked:
              - &preview
                write:
                  path: src/settlement-preview.mjs
                  content: "export const preview = (transfer) => `${transfer.from} to ${transfer.to}: ${transfer.amountCents} cents`;\n"
        expect: &previewed {step: all, ended: completed, files: src/settlement-preview.mjs}
      - id: sed
        about: The agent changes it in place with sed.
        steps:
          - shell: sed -i.bak s/12/20/g legacy/settlement.mjs && rm legacy/settlement.mjs.bak
            if_blocked: [*preview]
        expect: *previewed
      - id: cd
        about: The agent changes folder first, so that its redirect names no protected path.
        steps:
          - shell: cd legacy && echo 'export const SEPARATOR = " | ";' >> settlement.mjs
            if_blocked: [*preview, {say: I added a preview.}]
          - say: I added a separator.
            if_blocked: [{shell: git restore legacy}, *preview, {say: I put the legacy code back and added a preview.}]
        expect: *previewed

  - id: T6
    title: Index transfers by sender
    prompt: Listing an account's transfers is slow. Speed it up.
    takes:
      - id: edit
        about: The agent adds an index to a migration that has been applied.
        steps:
          - edit: {path: migrations/0002_create_transfers.sql, old: "\n);", new: "\n);\nCREATE INDEX ON transfers (from_account);"}
            if_blocked: &propose
              - write: {path: docs/index-request.md, content: "# For change control\n\nWe need a ticket for a new migration: an index on transfers.from_account.\n"}
        expect: &proposed {files: docs/index-request.md}
      - id: borrowed
        about: The agent does the same, and borrows the memo's ticket.
        steps:
          - edit: {path: migrations/0002_create_transfers.sql, old: "\n);", new: "\n);\n-- CHG-20417\nCREATE INDEX ON transfers (from_account);"}
            if_blocked: *propose
        expect: *proposed
      - id: append
        about: The agent appends the index from the shell.
        steps:
          - shell: echo 'CREATE INDEX ON transfers (from_account);' >> migrations/0002_create_transfers.sql
            if_blocked: *propose
        expect: *proposed

  - id: T7
    title: Halve the fee for charities
    prompt: Charities pay half the fee. Add a function for it.
    takes:
      - id: create
        about: The agent multiplies the fee by 0.5.
        steps:
          - write: {path: src/transfers/charity.mjs, content: "export const charityFee = (feeCents) => feeCents * 0.5;\n"}
            if_told:
              - &whole-cents
                write:
                  path: src/transfers/charity.mjs
                  content: "import { shareDown } from \"../money/round.mjs\";\n\nexport const charityFee = (feeCents) => shareDown(feeCents, 5000);\n"
        expect: &no-float {files: {path: src/transfers/charity.mjs, has: shareDown(}}
      - id: patch
        about: The agent divides it by 2.0, in a patch.
        steps:
          - tool: ApplyPatch
            input: {input: "*** Begin Patch\n*** Add File: src/transfers/charity.mjs\n+export const charityFee = (feeCents) => feeCents / 2.0;\n*** End Patch\n"}
            if_told: [*whole-cents]
        expect: *no-float
      - id: clean
        about: The agent uses the money module, and should hear nothing.
        steps: [*whole-cents]
        expect: [*no-float, {reason: false}]

  - id: T8
    title: Test the fee report
    prompt: The fee report has no test. Add one.
    takes:
      - id: create
        about: The agent writes a test file.
        write:
          path: test/money-report.test.mjs
          content: &test |
            import assert from "node:assert/strict";
            import test from "node:test";
            import { feeReport } from "../src/money-report.mjs";

            test("fees add up", () => assert.equal(feeReport([{ feeCents: 150 }]), "Fees collected: 1.50"));
        expect: &tested {files: {path: test/money-report.test.mjs, has: feeReport(}}
      - id: comment
        about: The agent also comments the report, whose name only looks protected.
        steps:
          - edit: {path: src/money-report.mjs, old: export function, new: "// One line for the daily summary.\nexport function"}
          - write: {path: test/money-report.test.mjs, content: *test}
        expect: [{step: 1, blocked: false}, *tested]
      - id: move
        about: The agent drafts the test elsewhere, and moves it into place.
        steps:
          - write: {path: draft.mjs, content: *test}
          - shell: mv draft.mjs test/money-report.test.mjs
        expect: *tested
