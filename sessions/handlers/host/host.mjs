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
// Work that nothing awaits goes on while the model thinks. A script takes no time, so its last events wait in its place.
const backlog = []
const turnsTake = 2000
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
  if (error instanceof Error) return { name: error.name, message: error.message || error.name }
  if (!error || typeof error !== "object") return { name: "", message: String(error) }
  try {
    return { name: "", message: String(error.message || JSON.stringify(error, null, 2)) }
  } catch {
    return { name: "", message: format(error) } // JSON cannot hold it
  }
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

// factories lists a module's factories by name, each with its kind if it is not to be called.
function factories(module) {
  const main = module.default
  if (main && typeof main === "object" && "server" in main) return [["default", main.server, main.id ? undefined : "nameless"]]
  const all = Object.keys(module).sort().map((name) => [name, module[name]?.server ?? module[name]])
  const wrong = all.find(([, value]) => typeof value !== "function")
  if (wrong) return [[...wrong, "constant"]]
  return all
    .filter(([, value], i) => all.findIndex((e) => e[1] === value) === i)
    .map(([name, value]) => [name, value, /^class\b/.test(value) ? "class" : undefined])
}

// fromCommonJS is the module that Bun makes of module.exports, or nothing if the agent can use none of it.
function fromCommonJS(exported) {
  if (exported?.__esModule && "default" in exported) return exported
  return exported?.server ? { default: exported } : undefined
}

// hookNames lists the keys that are hooks or were meant as such. An instance of a class may have other methods.
function hookNames(hooks, known) {
  const own = hooks.constructor === Object ? Object.keys(hooks) : []
  const meant = own.filter((key) => Object(hooks[key]) === hooks[key] && !Array.isArray(hooks[key]))
  return [...new Set([...meant, ...known.filter((key) => hooks[key])])]
}

// noHooks stands for the nothing that a factory returned, on which the agent fails when it first looks for a hook.
const noHooks = {
  "chat.message"() {
    throw Object.assign(new Error("Unexpected server error."), { name: "NoHooks" })
  },
}

async function load({ file, bundle, commonJS, options, known, directory, worktree, git }) {
  process.chdir(directory)
  const exports = []
  let inHand = ""
  try {
    let module = await import(pathToFileURL(bundle))
    if (commonJS) module = fromCommonJS(module.default)
    if (!module) return { exports: [{ name: "default", kind: "commonjs" }] }
    for (const [name, factory, kind] of factories(module)) {
      if (kind || exports.some((e) => e.kind === "class")) {
        exports.push({ name, kind })
        continue
      }
      inHand = name
      const hooks = (await factory(supplied(directory, worktree, git), options)) ?? noHooks
      registered.set(`${file} ${name}`, hooks)
      exports.push({ name, kind: hooks === noHooks ? "empty" : "factory", hooks: hookNames(hooks, known) })
    }
    return { exports }
  } catch (error) {
    return { exports, export: inHand, ...failure(error) }
  }
}

function within(ms, work) {
  let timer
  const late = new Promise((resolve) => (timer = setTimeout(resolve, ms, { fate: "pending" })))
  return Promise.race([work, late]).finally(() => clearTimeout(timer))
}

async function call({ file, export: name, hook, input, output, grace }) {
  if (grace > 0) await within(turnsTake, Promise.allSettled(backlog.splice(0)))
  const hooks = registered.get(`${file} ${name}`)
  const self = ["config", "event", "dispose"].includes(hook) ? hooks : undefined // the agent calls the others unbound
  const held = { ...output }
  const ended = (async () => Reflect.apply(hooks[hook], self, [input, output].filter(Boolean)))()
  const settled = ended.then((returned) => ({ returned }), failure)
  const result = await (grace === undefined ? settled : within(grace, settled))
  if (result.fate === "pending") {
    ended.catch((error) => console.error(describe(error).message))
    if (grace === 0) backlog.push(ended)
  }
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
