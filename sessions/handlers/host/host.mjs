// Hosts a session's plugins, under bun or node. Each line on stdin is a request. Its reply is one line on stdout,
// which starts with the marker in the first argument; all else there was printed by a plugin.
import { createInterface } from "node:readline"
import { pathToFileURL } from "node:url"
import { format } from "node:util"
import { supplied, unsupplied, Unsupported } from "./supplied.mjs"

const marker = process.argv[2]
const write = process.stdout.write.bind(process.stdout)
const exit = process.exit.bind(process)
const registered = new Map() // the hooks of each factory, by file and export
let stderr = ""
let waiting = null // settles the request in hand

process.stderr.write = (text, ...rest) => ((stderr += text), rest.find((f) => typeof f === "function")?.(), true)
console.error = console.warn = (...values) => void (stderr += format(...values) + "\n")
// The agent prints an error that nothing awaits, and goes on.
for (const name of ["uncaughtException", "unhandledRejection"]) process.on(name, (error) => console.error(describe(error).message))
// With stdin set aside, an empty event loop means that the hook can never end.
process.on("beforeExit", () => waiting?.({ fate: "stuck" }))
process.exit = (status) => {
  reply({ fate: "exited", status: Number(status ?? 0), stack: new Error().stack })
  exit(status)
}

function describe(error) {
  return error instanceof Error ? { name: error.name, message: error.message } : { name: "", message: String(error) }
}

function failure(error) {
  const lacked = error instanceof Unsupported || (!process.versions.bun && /'bun:|module 'bun:/.test(error?.message))
  return { thrown: describe(error), stack: String(error?.stack ?? ""), fate: lacked ? "unsupported" : undefined }
}

function reply(result) {
  const common = { stderr, unsupplied: [...unsupplied] }
  let text
  try {
    text = JSON.stringify({ ...common, ...result })
  } catch (error) {
    text = JSON.stringify({ ...common, ...failure(error) }) // the plugin left something that JSON cannot hold
  }
  write(`\n${marker}${text}\n`)
  stderr = ""
  unsupplied.clear()
}

// factories lists a module's factories by name, or else the export that voids it.
function factories(module) {
  const main = module.default
  if (main && typeof main === "object" && "server" in main) {
    return [main.id ? ["default", main.server] : ["default", null, "nameless"]]
  }
  const all = Object.keys(module).sort().map((name) => [name, module[name]?.server ?? module[name]])
  const wrong = all.find(([, value]) => typeof value !== "function")
  return wrong ? [[wrong[0], null, "constant"]] : all.filter(([, value], i) => all.findIndex((e) => e[1] === value) === i)
}

async function load({ file, bundle, commonJS, options, directory, worktree, git }) {
  process.chdir(directory)
  const exports = []
  let inHand = ""
  try {
    let module = await import(pathToFileURL(bundle))
    if (commonJS) module = module.default?.__esModule ? module.default : { ...module.default, default: module.default }
    for (const [name, factory, kind] of factories(module)) {
      inHand = name
      const hooks = factory && (await factory(supplied(directory, worktree, git), options))
      registered.set(`${file} ${name}`, hooks)
      exports.push({ name, kind: kind ?? "factory", hooks: Object.keys(hooks ?? {}).filter((key) => hooks[key]) })
    }
    return { exports }
  } catch (error) {
    return { exports, export: inHand, ...failure(error) }
  }
}

async function call({ file, export: name, hook, input, output, grace }) {
  const held = { ...output }
  const ended = (async () => registered.get(`${file} ${name}`)[hook](...[input, output].filter(Boolean)))()
  let result = ended.then((returned) => ({ returned }), failure)
  if (grace !== undefined) {
    result = Promise.race([result, new Promise((resolve) => setTimeout(resolve, grace, { fate: "pending" }))])
  }
  result = await result
  if (result.fate === "pending") ended.catch((error) => console.error(describe(error).message))
  const replaced = Object.entries(held).filter(([key, value]) => typeof value === "object" && output[key] !== value)
  return { ...result, after: output, replaced: Object.fromEntries(replaced) }
}

const requests = createInterface({ input: process.stdin })
requests.on("close", () => exit(0))
requests.on("line", async (line) => {
  const request = JSON.parse(line)
  process.stdin.unref?.()
  const result = await new Promise((resolve) => {
    waiting = resolve
    ;(request.bundle ? load : call)(request).then(resolve)
  })
  waiting = null
  process.stdin.ref?.()
  reply(result)
})
