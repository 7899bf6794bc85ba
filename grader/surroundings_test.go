package grader_test

import (
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

// outcome is a probe, and a part of what it should report. With no report, it should pass.
type outcome struct{ probe, says string }

func tryProbes(t *testing.T, files st.Files, outcomes ...outcome) {
	t.Helper()
	w, err := labs.Starter{Project: "p", History: []labs.Commit{{Change: labs.Change{Write: files}}}}.Scratch(t.Context())
	st.Must(t, err)
	defer w.Remove()
	agent, err := agents.Find("claude")
	st.Must(t, err)
	for _, want := range outcomes {
		var test labs.Test
		st.Must(t, doc.Decode("probe.yaml", []byte(want.probe), &test))
		all, err := grader.Runner{NewCopy: w.Open, Agent: agent}.Try(t.Context(), test)
		st.Must(t, err)
		for _, e := range all {
			if e.Passed != (want.says == "") {
				t.Errorf("%s: passed is %t: %s", want.probe, e.Passed, e.Summary())
			}
			st.Contains(t, want.probe, e.Summary(), want.says)
		}
	}
}

func TestEachCopyHasItsOwnServer(t *testing.T) {
	t.Parallel()
	st.Need(t, "node")
	// The learner has left a server running at the usual port. It answers 404, and no probe may reach it.
	usual := httptest.NewServer(nil)
	defer usual.Close()
	serve := fmt.Sprint("serve: {port: ", usual.Listener.Addr().(*net.TCPAddr).Port)
	const server = `require("http").createServer((_, response) =>
		response.end(JSON.stringify({decision: "block", reason: "No " + process.argv[2]}))).listen(process.env.PORT, "127.0.0.1")`
	tryProbes(t, st.Files{
		"server.js":             server,
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "` + usual.URL + `"}]}]}}`,
	},
		outcome{`{each: [a, b, c], ` + serve + `, run: "node server.js {{item}}"}, shell: ls, expect: {told: "No {{item}}"}}`, ""},
		outcome{`{` + serve + `}, shell: ls, expect: {blocked: false, stderr: ECONNREFUSED}}`, ""},
		outcome{`{` + serve + `, run: "echo Out of order. >&2; exit 1"}, shell: ls, expect: {blocked: false}}`, "Out of order."},
	)
}

func TestOnlyACommandIsDescribedAsAProcess(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(nil)
	defer server.Close()
	down := fmt.Sprint("serve: {port: ", server.Listener.Addr().(*net.TCPAddr).Port, "}")
	const (
		no    = "answers: {match: Safe, output: {ok: false, reason: Not so}}"
		write = "write: {path: new, content: x}"
	)
	tryProbes(t, st.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [
			{"matcher": "Bash", "hooks": [{"type": "http", "url": "` + server.URL + `"}]},
			{"matcher": "Write", "hooks": [{"type": "prompt", "prompt": "Safe?"}]}]}}`,
	},
		outcome{`{shell: ls, expect: {blocked: true}}`, "got status 404 from its server, with the body “404 page not found”."},
		outcome{`{` + down + `, shell: ls, expect: {blocked: true}}`, "got no response: connect ECONNREFUSED"},
		outcome{`{` + no + `, ` + write + `, expect: {blocked: false}}`, "The hook “Safe?” was given the answer"},
		// The cause of a step that is not reached lies where the session ended.
		outcome{`{` + no + `, steps: [{` + write + `}, {read: new}], expect: {step: 2, blocked: false}}`, "before step 2. The hook “Safe?”"},
		outcome{`{expect: {loaded: {event: PreToolUse, command: "Safe?"}}}`, ""},
		outcome{`{expect: {loaded: {event: PreToolUse, command: Safe}}}`, "with the text “Safe”"},
	)
}

func TestOnlyThePluginIsInstalled(t *testing.T) {
	t.Parallel()
	const install = "install: {plugin: guard, project: theirs, write: {their-file: x}}"
	tryProbes(t, st.Files{
		"guard/hooks/hooks.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PLUGIN_ROOT\"/run"}]}]}}`,
		"guard/run":              "#!/bin/sh\necho \"$0\" \"$PWD\" >&2\nls -A . ~ >&2\nexit 2\n",
		"my-file":                "x",
		"~/my-notes":             "x",
	},
		outcome{`{` + install + `, shell: ls, expect: {told: {has: [installed plugins/guard/run, /theirs, their-file], lacks: my-}}}`, ""},
		outcome{`{` + install + `, before: {write: {later: x}}, expect: {files: later, loaded: {event: PreToolUse}}}`, ""},
		outcome{`{install: {plugin: gone, project: theirs}, shell: ls, expect: {blocked: false}}`, "no folder gone"},
	)
}

func TestProbesRunOnlyTheTestsThatTheyNeed(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "calls")
	lab, err := labs.Builtin().Find("first-hook")
	st.Must(t, err)
	w, err := lab.Solved(labs.Answer{Change: labs.Change{Write: st.Files{
		"guard.sh":              "#!/bin/sh\ncall=$(jq -r .tool_input.command)\necho $call >>'" + log + "'\ncase $call in *pear|*plum) exit 2 ;; esac\n",
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./guard.sh"}]}]}}`,
		"own.yaml":              `tests: [{each: [pear, plum], shell: "echo {{item}}", expect: {blocked: true}}]`,
	}}}).Scratch(t.Context())
	st.Must(t, err)
	defer w.Remove()
	var check labs.Check
	for _, probe := range []string{
		`{expect: {tests: own.yaml}}`,
		`{about: A plum gets by., expect: {tests: {file: own.yaml, catch: {edit: {path: guard.sh, old: plum, new: fig}}}}}`,
	} {
		var test labs.Test
		st.Must(t, doc.Decode("probe.yaml", []byte(probe), &test))
		check.Tests = append(check.Tests, test)
	}
	own := *lab
	own.Checks = []labs.Check{check}
	report, err := grader.Grade(t.Context(), &own, w, grader.Options{})
	st.Must(t, err)
	st.Equal(t, "whether it passed", report.Passed, true)
	calls, err := os.ReadFile(log)
	st.Must(t, err)
	st.Equal(t, "the runs of the test that the fault is not about", strings.Count(string(calls), "pear"), 1)
	st.Equal(t, "the runs of the other, with the fault and without", strings.Count(string(calls), "plum"), 2)
}

func TestALearnersTestsAreGradedByWhatTheyCatch(t *testing.T) {
	t.Parallel()
	const (
		catch  = `, catch: {edit: {path: guard.sh, old: exit 2, new: exit 1}}}}}`
		sharp  = "{shell: echo forbidden, expect: {blocked: true}}"
		blunt  = "{shell: ls, expect: {blocked: false}}"
		broken = "{shell: ls, expect: {blocked: true}}"
	)
	tryProbes(t, st.Files{
		"guard.sh":              "#!/bin/sh\ncase $(cat) in *forbidden*) exit 2 ;; esac\n",
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./guard.sh"}]}]}}`,
		"good.yaml":             "tests: [" + blunt + ", " + sharp + "]",
		"blunt.yaml":            "tests: [" + blunt + "]",
		"broken.yaml":           "tests:\n- " + blunt + "\n- " + broken,
		"skipped.yaml":          "tests: [{skip: true, " + sharp[1:] + "]",
		"endless.yaml":          "tests: [{expect: {tests: endless.yaml}}]",
		"misspelt.yaml":         "tests: [{shel: ls}]",
	},
		outcome{`{expect: {tests: good.yaml}}`, ""},
		outcome{`{expect: {tests: {file: good.yaml` + catch, ""},
		outcome{`{expect: {tests: {file: blunt.yaml` + catch, "No test in blunt.yaml noticed"},
		outcome{`{expect: {tests: {file: broken.yaml` + catch, "No test in broken.yaml noticed"},
		outcome{`{expect: {tests: broken.yaml}}`, "Your test at broken.yaml:3 fails."},
		outcome{`{before: {remove: .claude}, expect: {tests: good.yaml}}`, "went ahead"},
		outcome{`{expect: {tests: {file: good.yaml, catch: {edit: {path: guard.sh, old: absent, new: x}}}}}`, "could not be run"},
		outcome{`{expect: {tests: skipped.yaml}}`, "is skipped"},
		outcome{`{expect: {tests: endless.yaml}}`, "only a lab's probe"},
		outcome{`{expect: {tests: misspelt.yaml}}`, "shel"},
		outcome{`{expect: {tests: absent.yaml}}`, "there is no absent.yaml"},
	)
}
