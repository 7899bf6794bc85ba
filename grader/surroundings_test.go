package grader_test

import (
	"fmt"
	"net"
	"net/http/httptest"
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
