import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const rules = JSON.parse(readFileSync(new URL("rules.json", import.meta.url), "utf8"));

// Returns the status and the body of the response.
function decide(payload) {
  const command = payload.tool_input?.command ?? "";
  const rule = rules.find(({ text }) => command.includes(text));
  if (rule) {
    return [403, { allowed: false, reason: rule.reason }];
  }
  return [200, {}];
}

async function answer(request) {
  if (request.headers.authorization !== `Bearer ${process.env.POLICY_TOKEN}`) {
    return [401, { error: "The token is wrong." }];
  }
  return decide(await json(request));
}

createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error) => [400, { error: error.message }]);
  console.log(request.method, request.url, status);
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}).listen(process.env.PORT ?? 18741, "127.0.0.1");
