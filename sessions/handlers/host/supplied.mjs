// What the agent gives a plugin: a factory's argument and, under node, the commonest parts of Bun.
import * as child from "node:child_process"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { Readable } from "node:stream"
import { shell } from "./shell.mjs"

// The stand-ins that the call in hand has used.
export const unsupplied = new Set()

export class Unsupported extends Error {}

// standIn is an object on which any path can be called. Logs and toasts succeed, and the rest answer with no data.
function standIn(path) {
  return new Proxy(() => {}, {
    get: (_, key) => (typeof key === "string" && key !== "then" ? standIn(`${path}.${key}`) : undefined),
    apply: async (_, __, [request]) => {
      if (!/\.(app\.log|tui\.showToast)$/.test(path)) return unsupplied.add(path), { data: undefined }
      console.error(`${path}: ${request?.body?.message}`)
      return { data: true }
    },
  })
}

export function supplied(directory, worktree, git) {
  return {
    client: standIn("client"),
    project: { id: "hooklab", worktree, vcs: git ? "git" : undefined },
    directory,
    worktree,
    experimental_workspace: standIn("experimental_workspace"),
    serverUrl: new URL("http://127.0.0.1:0"), // nothing can listen there
    $: Bun.$,
  }
}

function file(path) {
  const text = async () => fs.readFileSync(path, "utf8")
  return {
    name: String(path),
    get size() {
      return fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0
    },
    exists: async () => fs.statSync(path, { throwIfNoEntry: false })?.isFile() ?? false,
    text,
    json: async () => JSON.parse(await text()),
    write: (data) => write(path, data),
  }
}

async function write(target, data) {
  const path = target.name ?? target
  const content = data.text ? await data.text() : data
  fs.mkdirSync(dirname(String(path)), { recursive: true })
  fs.writeFileSync(path, content)
  return Buffer.byteLength(content)
}

function command(first, options = {}) {
  const { cmd, cwd, env, stdin } = Array.isArray(first) ? { ...options, cmd: first } : first
  return { program: cmd[0], args: cmd.slice(1), cwd, env, stdin }
}

function spawnSync(...given) {
  const { program, args, cwd, env, stdin } = command(...given)
  if (stdin instanceof Blob) throw new Unsupported("Bun.spawnSync with a Blob")
  const result = child.spawnSync(program, args, { cwd, env, input: ArrayBuffer.isView(stdin) ? stdin : undefined })
  if (result.error && result.status === null) throw result.error
  return { exitCode: result.status, success: result.status === 0, stdout: result.stdout, stderr: result.stderr }
}

function spawn(...given) {
  const { program, args, cwd, env, stdin } = command(...given)
  const started = child.spawn(program, args, { cwd, env })
  const web = (stream) => {
    const readable = Readable.toWeb(stream)
    return Object.assign(readable, { text: () => new Response(readable).text() })
  }
  started.stdin.on("error", () => {}) // it need not read its input
  if (stdin && typeof stdin === "object") {
    new Response(stdin.body ?? stdin).arrayBuffer().then((data) => started.stdin.end(Buffer.from(data)))
  } else if (stdin !== "pipe") started.stdin.end()
  return {
    pid: started.pid,
    stdin: Object.assign(started.stdin, { flush() {} }),
    stdout: web(started.stdout),
    stderr: web(started.stderr),
    exited: new Promise((resolve, reject) => started.on("exit", resolve).on("error", reject)),
    get exitCode() {
      return started.exitCode
    },
    kill: (signal) => started.kill(signal),
    unref: () => started.unref(),
  }
}

const which = (name) => process.env.PATH.split(":").map((dir) => join(dir, name)).find(fs.existsSync) ?? null
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

// A use of any other part throws Unsupported, so that it is not taken for the plugin's own refusal.
const parts = { $: shell(), env: process.env, file, write, spawn, spawnSync, which, sleep }
for (const name of ["Glob", "CryptoHasher", "hash", "serve", "connect", "listen", "stdin", "stdout", "stderr", "YAML", "TOML",
  "semver", "password", "randomUUIDv7", "sleepSync", "nanoseconds", "inspect", "deepEquals", "readableStreamToText", "Transpiler"]) {
  const lacking = () => {
    throw new Unsupported(`Bun.${name}`)
  }
  parts[name] = new Proxy(function () {}, { get: lacking, apply: lacking, construct: lacking })
}
globalThis.Bun ??= parts
