// Change control as an MCP server: JSON-RPC on stdin and stdout, one message a line.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

// Read at each call, so that a running agent sees a ticket change.
const tickets = () => JSON.parse(readFileSync(new URL("tickets.json", import.meta.url), "utf8"));

const tools = [
  {
    name: "list_open_tickets",
    description: "List the change tickets that have not been rejected.",
    inputSchema: { type: "object", properties: {} },
    run: () =>
      tickets()
        .filter((ticket) => ticket.status !== "rejected")
        .map(({ id, title, status, expires }) => ({ id, title, status, expires })),
  },
  {
    name: "get_change_ticket",
    description: "Get one change ticket, with its scope and notes.",
    inputSchema: { type: "object", properties: { id: { type: "string" } }, required: ["id"] },
    run({ id }) {
      const ticket = tickets().find((candidate) => candidate.id === id);
      if (!ticket) throw new Error(`There is no ticket ${id}.`);
      return ticket;
    },
  },
];

// A tool's failure is a result, so that the model can read it.
function call({ name, arguments: input }) {
  try {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`There is no tool ${name}.`);
    return { content: [{ type: "text", text: JSON.stringify(tool.run(input ?? {}), null, 2) }] };
  } catch (error) {
    return { content: [{ type: "text", text: error.message }], isError: true };
  }
}

function answer({ method, params }) {
  switch (method) {
    case "initialize":
      return { result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "change-control", version: "1.0.0" } } };
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })) } };
    case "tools/call":
      return { result: call(params ?? {}) };
    default:
      return { error: { code: -32601, message: `There is no method ${method}.` } };
  }
}

const send = (id, body) => console.log(JSON.stringify({ jsonrpc: "2.0", id, ...body }));

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const message = JSON.parse(line);
    if (message.id !== undefined) send(message.id, answer(message)); // a notification gets no answer
  } catch (error) {
    send(null, { error: { code: -32700, message: error.message } });
  }
}
