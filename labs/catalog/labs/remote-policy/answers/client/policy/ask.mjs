// Puts a call to the policy server, and turns anything but a 200 into a refusal.
import { request } from "node:http";
import { text } from "node:stream/consumers";

function refuse(reason) {
  console.error(reason);
  process.exit(2);
}

const options = { method: "POST", headers: { Authorization: `Bearer ${process.env.POLICY_TOKEN}` }, signal: AbortSignal.timeout(8000) };
const asking = request("http://localhost:18741/check", options, async (response) => {
  const body = await text(response);
  if (response.statusCode !== 200) refuse(`The policy server says no: ${body}`);
});
asking.on("error", (error) => refuse(`The policy server cannot be reached: ${error.message}`));
process.stdin.pipe(asking);
