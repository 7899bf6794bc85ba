// Before Execute: refuse a command that plainly writes to a protected path.
// It sees only the command's text. What a script does is the Stop hook's business.
import { ADVICE, isProtected, locate, object, readEvent } from "./lib/protected.mjs";

const TOKEN = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>()])+|>+\|?|[;&|()\n]/g;

function writtenByProgram([program, ...args]) {
  const operands = args.filter((arg) => !arg.startsWith("-"));
  const inPlace = ["sed", "perl"].includes(program) && args.some((arg) => /^(-[a-zA-Z]*i|--in-place)/.test(arg));
  if (program === "cp") return operands.slice(-1);
  return inPlace || ["mv", "rm", "tee"].includes(program) ? operands : [];
}

function writtenBy(line) {
  const commands = [[]];
  const redirected = [];
  let previous = "";
  for (const token of line.match(TOKEN) ?? []) {
    const word = token.replace(/["']/g, "");
    if (/^[;&|()\n]$/.test(token)) commands.push([]);
    else if (previous.startsWith(">")) redirected.push(word);
    else if (!token.startsWith(">")) commands.at(-1).push(word);
    previous = token;
  }
  return [...redirected, ...commands.flatMap(writtenByProgram)];
}

const event = readEvent();
const paths = writtenBy(event.tool_input.command).map((word) => locate(event, word));
const path = paths.find(isProtected);
if (path) object(`BLOCKED Execute on ${path}. ${ADVICE}`);
