// Bun's $ for node. Commands go to bash, or sh without it, whose language holds Bun's.
import { spawn } from "node:child_process"
import { existsSync } from "node:fs"

const program = existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh"
const quote = (text) => `'${String(text).replaceAll("'", `'\\''`)}'`

// openQuote is the quotation mark that is open at the end of a script, or "".
function openQuote(script) {
  const outer = []
  let open = ""
  for (let i = 0; i < script.length; i++) {
    const c = script[i]
    if (open === "'") open = c === "'" ? "" : open
    else if (c === "\\") i++
    else if (c === "(" && (script[i - 1] === "$" || !open)) outer.push(open), (open = "")
    else if (c === ")" && !open) open = outer.pop() ?? ""
    else if (c === '"' || (c === "'" && !open)) open = open ? "" : c
  }
  return open
}

// compose quotes each value, also between quotation marks. Bytes after < are the command's input.
function compose(strings, values) {
  let script = strings.raw[0]
  let input
  values.forEach((value, i) => {
    if (/<\s*$/.test(script) && (ArrayBuffer.isView(value) || value instanceof Blob || value instanceof Response)) {
      input = value instanceof Response ? value : new Response(value)
      script = script.replace(/<\s*$/, "")
    } else if (value?.raw !== undefined) {
      script += value.raw
    } else {
      const open = openQuote(script)
      script += open + [value?.exists ? value.name : value].flat(Infinity).map(quote).join(" ") + open
    }
    script += strings.raw[i + 1]
  })
  return { script, input }
}

async function run({ script, input }, settings, error) {
  const data = input && Buffer.from(await input.arrayBuffer())
  const started = spawn(program, ["-c", script], { cwd: settings.cwd, env: settings.env })
  started.stdin.on("error", () => {}).end(data)
  const chunks = { stdout: [], stderr: [] }
  for (const name in chunks) {
    started[name].on("data", (chunk) => (chunks[name].push(chunk), settings.quiet || process[name].write(chunk)))
  }
  const status = await new Promise((resolve, reject) => started.on("close", resolve).on("error", reject))
  const stdout = Buffer.concat(chunks.stdout)
  const result = {
    exitCode: status === 127 ? 1 : (status ?? 1), // Bun's shell gives 1 for a command that it cannot find
    stdout,
    stderr: Buffer.concat(chunks.stderr),
    text: (encoding) => stdout.toString(encoding),
    json: () => JSON.parse(stdout),
  }
  if (result.exitCode === 0 || !settings.throws) return result
  throw Object.assign(error, result, { name: "ShellError", message: `Failed with exit code ${result.exitCode}` })
}

// configurable gives an object the methods that change settings.
function configurable(object, settings) {
  const set = (changes) => (Object.assign(settings, changes), object)
  return Object.assign(object, {
    cwd: (cwd) => set({ cwd }),
    env: (env) => set({ env }),
    quiet: (quiet = true) => set({ quiet }),
    nothrow: () => set({ throws: false }),
    throws: (throws) => set({ throws }),
  })
}

export function shell() {
  const defaults = { throws: true }
  function $(strings, ...values) {
    const error = new Error() // made here, where the stack still has the plugin's line
    const command = compose(strings, values)
    const settings = { ...defaults }
    let running // as in Bun, nothing starts until it is awaited
    const start = () => (running ??= run(command, settings, error))
    const text = async (encoding) => ((settings.quiet = true), (await start()).text(encoding))
    return configurable({
      then: (...handlers) => start().then(...handlers),
      catch: (handler) => start().catch(handler),
      finally: (handler) => start().finally(handler),
      text,
      json: async () => JSON.parse(await text()),
      async *lines() {
        yield* (await text()).split("\n")
      },
    }, settings)
  }
  return Object.assign(configurable($, defaults), { escape: quote })
}
