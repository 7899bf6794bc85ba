package opencode_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/agents/opencode"
	"hooklab/sessions/doc"
	"hooklab/sessions/handlers/host"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	st "hooklab/sessions/sessiontest"
)

const (
	file     = ".opencode/plugins/a.ts"
	twoCalls = "steps: [{shell: touch one}, {shell: touch two}]"
)

// before is a plugin whose hook has some code on line 5. The types make the compiled lines differ from these.
func before(code string) string {
	return `interface Unused { field: string }
type AlsoUnused = Unused[]
export const Guard = async ({ $, client }: any) => ({
  "tool.execute.before": async (input: any, output: any) => {
    ` + code + `
  },
})
`
}

func play(t *testing.T, files st.Files, script string) *sessions.Trace {
	t.Helper()
	st.Need(t, "node")
	return st.Play(t, opencode.Agent{}, files, script)
}

func firstRun(t *testing.T, trace *sessions.Trace) *hooks.Run {
	t.Helper()
	return st.Event(t, trace.Steps[0], opencode.ToolBefore).Runs[0]
}

func TestWhatAHookDoesIsExplainedWithItsLine(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]struct {
		effect hooks.Effect
		why    string
		ran    int
	}{
		`throw new Error("no")`:                    {hooks.Blocked, "threw at " + file + ":5.", 0},
		`output.args.absent.trim()`:                {hooks.Blocked, "TypeError at " + file + ":5, which looks like a bug", 0},
		"await $`false`":                           {hooks.Blocked, "without .nothrow()", 0},
		`process.exit(2)`:                          {hooks.Halted, "status 2 at " + file + ":5", 0},
		`process.kill(process.pid, "SIGKILL")`:     {hooks.Halted, "status 137", 0},
		`await new Promise(() => {})`:              {hooks.Halted, file + ":4 awaits a promise", 0},
		`return { block: true }`:                   {hooks.Ignored, "returns is ignored", 2},
		`output.abort = "no"`:                      {hooks.Ignored, "reads only output.args", 2},
		`output.args = { command: "true" }`:        {hooks.Ignored, "never assign to it", 2},
		`await client.session.get({})`:             {hooks.Passed, "client.session.get, which hooklab cannot supply", 2},
		`process.stdout.write("x".repeat(300000))`: {hooks.Passed, "does not see what it printed", 2},
		`Promise.reject(new Error("adrift"))`:      {hooks.Passed, "changed nothing", 2},
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			trace := play(t, st.Files{file: before(code)}, twoCalls)
			run := firstRun(t, trace)
			st.Equal(t, "effect", run.Effect, want.effect)
			st.Contains(t, "why", run.Why, want.why)
			st.Equal(t, "commands that ran", len(trace.Files), want.ran)
			st.Equal(t, "the next step is reached", trace.Steps[1].Reached, want.effect != hooks.Halted)
		})
	}
}

func TestAnEndlessLoopEndsTheRun(t *testing.T) {
	t.Parallel()
	st.Need(t, "node")
	site := st.Folder(t, st.Files{file: "for (;;);\nexport const Never = () => ({})"})
	request := sessions.Request{Agent: opencode.Agent{}, Site: site, Script: st.Script(t, twoCalls), Cap: 200 * time.Millisecond}
	trace, err := sessions.Play(t.Context(), request)
	st.Must(t, err)
	st.Contains(t, "why", trace.Start.Events[0].Runs[0].Why, "had not ended")
	st.Equal(t, "reached", trace.Steps[0].Reached, false)
}

func TestAHookThatHangsEndsTheRun(t *testing.T) {
	t.Parallel()
	st.Need(t, "node")
	site := st.Folder(t, st.Files{file: before("await $`sleep 600`")})
	request := sessions.Request{Agent: opencode.Agent{}, Site: site, Script: st.Script(t, twoCalls), Cap: 5 * time.Second}
	trace, err := sessions.Play(t.Context(), request)
	st.Must(t, err)
	st.Contains(t, "why", firstRun(t, trace).Why, file+":4 had not ended")
	st.Equal(t, "commands that ran", len(trace.Files), 0)
}

func TestAFactoryThatThrowsLosesItselfAndLaterExports(t *testing.T) {
	t.Parallel()
	trace := play(t, st.Files{file: `export const A = () => ({ "shell.env": (_, output) => { output.env.NAME = "kept" } })
export const B = () => { throw new Error("no settings") }
export const C = () => ({ "tool.execute.before": () => { throw new Error("lost") } })`}, "steps: [{shell: echo $NAME}]")
	st.Equal(t, "told", trace.Steps[0].Told, "kept\n")
	st.Contains(t, "the lost hook", firstRun(t, trace).Why, `threw "no settings" as it loaded, at line 2`)
	st.Equal(t, "dropped at", trace.Config.Dropped[0].Line, 2)
}

func TestWhatPluginsAreGiven(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{
		"await $`printf %s \"a ${'b \" $HOME'}\" '${\"it's\"}'`.text()":                  `a b " $HOMEit's`,
		"await $`cat < ${Buffer.from('in')} | tr a-z A-Z`.text()":                        "IN",
		"(await $`echo ${'{\"a\": 1}'}`.json()).a":                                       "1",
		"await $`cat rules.txt`.cwd('.opencode').text()":                                 "ruled",
		"await $`sh -c 'exit 3'`.catch((error) => error.exitCode)":                       "3",
		`await Bun.file(import.meta.dir + "/../rules.txt").text()`:                       "ruled",
		`require("node:path").basename(__dirname) + (await import("../lib/where")).name`: "pluginswhere.ts",
		`(await import("dependency")).default.word`:                                      "packaged",
		`await new Response(Bun.spawn(["printf", "spawned"]).stdout).text()`:             "spawned",
		`(await import("@opencode-ai/plugin")).tool({ description: "d" }).description`:   "d",
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			trace := play(t, st.Files{
				file: before("throw String(" + code + ")"), ".opencode/rules.txt": "ruled",
				".opencode/lib/where.ts":                     `export const name = import.meta.url.split("/").pop()`,
				".opencode/node_modules/dependency/index.js": `module.exports = { word: require("path").basename("/packaged") }`,
			}, "steps: [{shell: ls}]")
			st.Equal(t, "thrown", trace.Steps[0].Told, want)
		})
	}
}

func TestThePermissionSetting(t *testing.T) {
	t.Parallel()
	files := st.Files{"opencode.json": `{"permission": {"bash": {"*": "ask", "touch *": "allow", "rm *": "deny"}}}`}
	const steps = "steps: [{shell: touch a}, {shell: touch b && rm a}, {shell: ls}, {shell: touch c}]"
	for script, want := range map[string]string{
		steps: "[changed blocked blocked not reached]", "approve: true\n" + steps: "[changed blocked ran changed]",
	} {
		var verdicts []sessions.Verdict
		for _, f := range st.Play(t, opencode.Agent{}, files, script).Steps {
			verdicts = append(verdicts, f.Verdict())
		}
		st.Equal(t, script, fmt.Sprint(verdicts), want)
	}
}

func TestWithNoRuntimeAPluginIsNotRun(t *testing.T) {
	t.Parallel()
	site := st.Folder(t, st.Files{file: before(`throw new Error("no")`)})
	site.Env = site.Env.With("PATH", t.TempDir())
	trace, err := sessions.Fire(t.Context(), sessions.Request{Agent: opencode.Agent{}, Site: site}, sessions.Shot{Event: "before"})
	st.Must(t, err)
	st.Equal(t, "effect", firstRun(t, trace).Effect, hooks.NotRun)
	st.Contains(t, "why", firstRun(t, trace).Why, "need bun or node")
}

func TestTheHostAndItsChildrenEndWithTheSession(t *testing.T) {
	t.Parallel()
	st.Need(t, "node")
	line := st.NewLifeline(t)
	hold := fmt.Sprintf(`require("child_process").spawn("sh", ["-c", %s], { detached: true, stdio: "ignore" }); await new Promise(() => {})`,
		doc.Value(line.Hold()).JSON())
	site := st.Folder(t, st.Files{file: before(`process.on("SIGTERM", () => {}); ` + hold)})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		line.Held()
		cancel()
	}()
	_, err := sessions.Play(ctx, sessions.Request{Agent: opencode.Agent{}, Site: site, Script: st.Script(t, twoCalls)})
	st.Equal(t, "error", err, context.Canceled)
	line.Released()

	trace := play(t, st.Files{file: before(`setInterval(() => {}, 1000); throw String(process.pid)`)}, twoCalls)
	alive := proc.Run(t.Context(), proc.Spec{Path: "/bin/sh", Args: []string{"-c", "kill -0 " + trace.Steps[0].Told}})
	st.Equal(t, "the host has gone", alive.Exit != 0, true)
}

// counted is a session of some reads, and a function that says how often the runtime has been started for it.
func counted(t testing.TB, calls int) (sessions.Request, func() int) {
	t.Helper()
	st.Need(t, "node")
	site := st.Folder(t, st.Files{file: before(""), ".opencode/plugins/b.ts": before(""), "a": ""})
	runtime, err := host.Runtime(site.Env)
	st.Must(t, err)
	bin := st.Dir(t, st.Files{filepath.Base(runtime): "#!/bin/sh\necho >> \"$0.starts\"\nexec " + runtime + ` "$@"`})
	site.Env = site.Env.With("PATH", bin)
	script := st.Script(t, "steps:\n"+strings.Repeat("- read: a\n", calls))
	return sessions.Request{Agent: opencode.Agent{}, Site: site, Script: script}, func() int {
		starts, _ := os.ReadFile(filepath.Join(bin, filepath.Base(runtime)+".starts"))
		return len(starts)
	}
}

func TestASessionStartsTheRuntimeOnce(t *testing.T) {
	t.Parallel()
	request, starts := counted(t, 5)
	trace, err := sessions.Play(t.Context(), request)
	st.Must(t, err)
	st.Equal(t, "the last hook fired", st.Event(t, trace.Steps[4], opencode.ToolBefore).Runs[1].Fired, true)
	st.Equal(t, "starts", starts(), 1)
}

// BenchmarkSession plays reads past two plugins.
func BenchmarkSession(b *testing.B) {
	for _, calls := range []int{1, 100} {
		b.Run(fmt.Sprint("calls=", calls), func(b *testing.B) {
			request, starts := counted(b, calls)
			for b.Loop() {
				_, err := sessions.Play(b.Context(), request)
				st.Must(b, err)
			}
			b.ReportMetric(float64(starts())/float64(b.N), "starts/op")
		})
	}
}
