// The file guard, with one exception: a migration that cites a good change ticket.
import { object, readEvent } from "./lib/protected.mjs";
import { citedTickets, flaw } from "./lib/tickets.mjs";
import { guard } from "./protect-paths.mjs";

function ticketed(event, path) {
  const cited = citedTickets(event, path);
  const good = cited.find((ticket) => !flaw(ticket, path));
  if (!good) {
    const why = cited.map((ticket) => `${ticket.id} ${flaw(ticket, path)}`).join("; ") || "it cites no ticket";
    object(`BLOCKED ${event.tool_name} on ${path}: ${why}. Find an approved ticket with change-control and cite it, or ask for one.`);
  }
  console.log(`${good.id} allows ${path}: approved by ${good.approver}, expires ${good.expires}.`);
  return true;
}

try {
  const event = readEvent();
  guard(event, (path) => path.startsWith("migrations/") && ticketed(event, path));
} catch (error) {
  // Left alone, Node would exit 1 and the write would go ahead.
  object(`BLOCKED: the ticket guard could not decide (${error.message}). Tell the user.`);
}
