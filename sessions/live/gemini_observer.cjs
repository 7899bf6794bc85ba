// Node loads this ahead of Gemini CLI, which reports no hook runs of its own. It only watches.
const { ChildProcess } = require('node:child_process');
const { appendFileSync, writeSync } = require('node:fs');

// Hooks and commands that use Node must not load it too.
const [log, options] = [__filename + '.log', process.env.HOOKLAB_NODE_OPTIONS];
delete process.env.HOOKLAB_NODE_OPTIONS;
if (options) process.env.NODE_OPTIONS = options;
else delete process.env.NODE_OPTIONS;

let started = 0;
let running = 0;

function watch(child) {
  const run = { order: started++, stdin: '', stdout: '', stderr: '', command: child.spawnargs.at(-1) };
  const began = performance.now();
  const [write, kill] = [child.stdin.write.bind(child.stdin), child.kill.bind(child)];
  running++;
  child.stdin.write = (text) => ((run.stdin += text), write(text));
  child.kill = (signal) => ((run.timedOut = true), kill(signal));
  child.stdout.on('data', (data) => (run.stdout += data));
  child.stderr.on('data', (data) => (run.stderr += data));
  child.on('close', (exit, signal) => {
    exit ??= 128 + require('node:os').constants.signals[signal];
    const millis = performance.now() - began;
    appendFileSync(log, JSON.stringify({ ...run, exit, signalled: signal !== null, millis }) + '\n');
    running--;
    if (JSON.parse(run.stdin).hook_event_name === 'Notification') setImmediate(endIfWaiting);
  });
}

// After a Notification's hooks the program waits for an answer that nobody can give.
function endIfWaiting() {
  if (running === 0) process.kill(process.pid, 'SIGTERM');
}

const spawn = ChildProcess.prototype.spawn;
ChildProcess.prototype.spawn = function (how) {
  const result = spawn.call(this, how);
  if (this.stdin && how.envPairs?.some((pair) => pair.startsWith('GEMINI_PLANS_DIR='))) watch(this);
  return result;
};

process.on('exit', (code) => writeSync(1, `\n${JSON.stringify({ type: 'exit', code })}\n`));
