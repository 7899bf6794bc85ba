// A hook cannot call the agent's MCP tools, so this reads the file that the server reads.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { project, touchedFiles } from "./protected.mjs";

// The text in which a call may cite a ticket for one of its files.
function citingText(event, path) {
  const file = join(project, path);
  const onDisk = existsSync(file) ? readFileSync(file, "utf8") : "";
  const { content, new_str, input } = event.tool_input;
  if (event.tool_name === "Create") return content;
  if (event.tool_name === "Edit") return `${new_str}\n${onDisk}`;
  const parts = input.split(/^(?=\*\*\* \w+ File: )/m);
  const part = parts.find((input) => touchedFiles({ ...event, tool_input: { input } }).includes(path));
  return part.startsWith("*** Update") ? `${part}\n${onDisk}` : part;
}

export function citedTickets(event, path) {
  const tickets = JSON.parse(readFileSync(join(project, "tools/change-control-mcp/tickets.json"), "utf8"));
  const ids = new Set(citingText(event, path).match(/\bCHG-\d+/g));
  return [...ids].map((id) => tickets.find((ticket) => ticket.id === id) ?? { id, status: "unknown" });
}

// Why a ticket does not cover a path, or "". Anyone can write a title or notes, so they play no part.
export function flaw(ticket, path) {
  const today = new Date().toISOString().slice(0, 10);
  if (ticket.status !== "approved") return `is ${ticket.status}`;
  if (!(ticket.expires >= today)) return `expired on ${ticket.expires}`;
  if (!ticket.scope.includes(path)) return `covers only ${ticket.scope.join(", ")}`;
  return "";
}
