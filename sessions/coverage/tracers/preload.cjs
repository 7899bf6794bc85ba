// Logs the lines that Node runs in a project's files. NODE_OPTIONS loads it first.
//
// Each line gets a breakpoint whose condition logs it. V8's own coverage would be simpler, but it has
// no order, and counts the rest of a block as run when a call in it throws or exits.
'use strict';
const fs = require('fs');
const path = require('path');
const url = require('url');
const children = require('child_process');
const { Session } = require('inspector');

const scope = JSON.parse(fs.readFileSync(path.join(__dirname, 'scope.json'), 'utf8'));
const log = fs.openSync(path.join(__dirname, 'log'), 'a');
const { writeSync, writeFileSync, readFileSync } = fs;
const write = (...fields) => writeSync(log, fields.join(' ') + '\n');
const files = new Map(); // by path, and by URL
const points = [];
const session = new Session();
let count = 0;
let setExitCode;
let crashed = false;
let lastPoint;

// A session on the same thread answers before post returns.
function ask(method, params) {
  let answer;
  session.post(method, params, (_, result) => (answer = result));
  return answer;
}

function inScope(file) {
  return scope.roots.some((root) => file.startsWith(root + '/') && !new RegExp(scope.skip).test(file.slice(root.length)));
}

// The first place in each line that V8 can stop at. It gives at most a thousand at a time.
function stops(scriptId, lines) {
  const first = new Map();
  for (let start = { scriptId, lineNumber: 0, columnNumber: 0 }; ; ) {
    const found = ask('Debugger.getPossibleBreakpoints', { start })?.locations ?? [];
    for (const { lineNumber, columnNumber, type } of found) {
      const closes = type === 'return' && !/\w/.test(lines[lineNumber] ?? '');
      const atEnd = type === 'return' && lineNumber >= lines.length - 1;
      if (!closes && !atEnd && !first.has(lineNumber)) first.set(lineNumber, { scriptId, lineNumber, columnNumber });
    }
    if (found.length < 1000) return [...first.values()];
    start = { scriptId, lineNumber: found.at(-1).lineNumber, columnNumber: found.at(-1).columnNumber + 1 };
  }
}

function register({ params }, parsed) {
  const file = params.url.startsWith('file:') ? url.fileURLToPath(params.url) : params.url;
  if (!inScope(file) || !fs.existsSync(file)) return;
  const text = readFileSync(file, 'utf8');
  const lines = text.split('\n');
  // Lines that a loader such as tsx has compiled are not the file's.
  const compiled = ask('Debugger.getScriptSource', { scriptId: params.scriptId })?.scriptSource ?? '';
  if (/sourceMappingURL=/.test(compiled) && !/sourceMappingURL=/.test(text)) return;
  const places = parsed ? stops(params.scriptId, lines) : [];
  const id = `${process.pid}x${require('worker_threads').threadId}x${params.scriptId}`;
  const runnable = places.map((place) => place.lineNumber + 1);
  writeFileSync(path.join(__dirname, id + '.json'), JSON.stringify({ path: file, language: 'javascript', text, runnable }));
  write('file', id);
  files.set(file, id).set(params.url, id);
  for (const location of places) {
    const condition = `globalThis[Symbol.for('hooklab')](${points.length})`;
    const { breakpointId } = ask('Debugger.setBreakpoint', { location, condition }) ?? {};
    points.push({ id, line: location.lineNumber + 1, text: lines[location.lineNumber], breakpointId });
  }
}

globalThis[Symbol.for('hooklab')] = (index) => {
  const point = points[index];
  if (++count === scope.limit) write('full');
  // A condition is slow, so past the limit each line is logged only once more.
  if (count >= scope.limit) ask('Debugger.removeBreakpoint', { breakpointId: point.breakpointId });
  if (/\bexitCode\s*=[^=]/.test(point.text)) setExitCode = [point.id, point.line];
  write('line', point.id, point.line);
  lastPoint = [point.id, point.line];
  // V8 asks again when the line throws, and reports no error if the answer is false. A pause is slow, so they are few.
  point.asked = (point.asked ?? 0) + 1;
  return point.asked > 1 && count < 300;
};

// The innermost place in a stack that lies in the project.
function placeIn(stack) {
  for (const frame of String(stack).split('\n')) {
    for (const [name, id] of files) {
      const at = frame.indexOf(name + ':');
      if (at >= 0) return [id, parseInt(frame.slice(at + name.length + 1), 10)];
    }
  }
}

function caller() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 50;
  const { stack } = new Error();
  Error.stackTraceLimit = limit;
  return placeIn(stack);
}

function writeAt(kind, place, ...more) {
  if (place) write(kind, ...place, ...more);
}

process.on('uncaughtExceptionMonitor', (error) => {
  crashed = process.listenerCount('uncaughtException') === 0;
  if (crashed) writeAt('crash', placeIn(error?.stack));
});
process.on('exit', (code) => crashed || writeAt('exit', caller() ?? setExitCode, code & 255));

// Opening stdout changes its mode, so that is left until the script does it.
const stdout = Object.getOwnPropertyDescriptor(process, 'stdout');
Object.defineProperty(process, 'stdout', {
  ...stdout,
  get() {
    Object.defineProperty(process, 'stdout', stdout);
    const plain = process.stdout.write;
    process.stdout.write = function (...args) {
      if (count < scope.limit) writeAt('print', caller());
      return plain.apply(this, args);
    };
    return process.stdout;
  },
});

// A shell script that Node starts goes through the launcher, as one that a shell starts does.
const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
function watchProgram(name, reroute) {
  const plain = children[name];
  children[name] = new Proxy(plain, {
    apply: (_, self, args) => plain.apply(self, new RegExp(scope.shell).test(args.slice(0, 2).flat().filter(
      (word) => typeof word === 'string').join(' ')) ? reroute(...args) : args),
  });
}
for (const name of ['exec', 'execSync']) {
  watchProgram(name, (command, ...rest) => rest[0]?.shell ? [command, ...rest]
    : [[scope.launcher, '/bin/sh', '/bin/sh', '-c', command].map(quote).join(' '), ...rest]);
}
for (const name of ['spawn', 'spawnSync', 'execFileSync']) {
  watchProgram(name, (program, ...rest) => rest.some((options) => options?.shell) ? [program, ...rest]
    : [scope.launcher, ['/bin/sh', program, ...(Array.isArray(rest[0]) ? rest.shift() : [])], ...rest]);
}

// Node throws and catches errors of its own, so of those raised outside the project only a failure to load counts.
function onError({ params }) {
  const text = String(params.data?.description ?? params.data?.value).split('\n')[0].slice(0, 300);
  const ours = [...files.values()].some((id) => id.endsWith(`x${params.callFrames[0]?.location.scriptId}`));
  if (count < scope.limit && params.data && (ours || /ENOENT|ENXIO|EACCES|Cannot find|ERR_|Invalid regular/.test(text))) {
    writeAt('error', lastPoint, text);
  }
  session.post('Debugger.resume');
}

session.connect();
session.on('Debugger.scriptParsed', (message) => register(message, true));
session.on('Debugger.scriptFailedToParse', (message) => register(message, false));
session.on('Debugger.paused', onError);
session.post('Debugger.enable');
session.post('Debugger.setPauseOnExceptions', { state: 'all' });
