package main

// A made-up agent, as unlike Claude Code as can be: its configuration is lines of text with timeouts in
// milliseconds, its payload has keys of its own, its hooks run in order, and any failure denies.
// Nothing outside this file knows of it.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

const relayFile = ".relay/hooks.txt"

type relay struct{}

var relayProfile = hooks.Profile{
	ID: "relay", Name: "Relay", Basis: hooks.Assumed, Folder: ".relay", Markers: []string{relayFile}, MCPFormat: "%s/%s",
	Keys: hooks.PayloadKeys{Event: "on", Tool: "verb", Input: "with"},
	Events: []hooks.EventSpec{
		{Name: "acting", Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "verb", Blocks: true},
		{Name: "acted", Moment: hooks.AfterTool, On: hooks.CallSucceeded, Subject: "verb"},
		{Name: "leaving", Moment: hooks.AtStop, On: hooks.Stop, Blocks: true},
	},
	Tools: []hooks.Tool{
		{Name: "run", Kind: hooks.ShellTool, Command: "line"},
		{Name: "show", Kind: hooks.ReadTool, Path: "at"},
		{Name: "put", Kind: hooks.WriteTool, Path: "at", Content: "text"},
		{Name: "swap", Kind: hooks.EditTool, Path: "at", Old: "from", New: "to"},
	},
}

func (relay) Profile() hooks.Profile               { return relayProfile }
func (relay) Call(action hooks.Action) hooks.Call  { return relayProfile.Call(action) }
func (relay) Rules(s *hooks.Session) hooks.Rules   { return relayRules{hooks.Defaults{Session: s}} }
func (relay) Matches(matcher, subject string) bool { return hooks.MatchesPattern(matcher, subject) }

// Load reads lines of the form EVENT MATCHER MILLISECONDS COMMAND.
func (relay) Load(site workspace.Site, dir string, _ hooks.Options) (config hooks.Config) {
	parse := func(data []byte) (*doc.Node, error) {
		root := doc.Object()
		for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
			words := strings.SplitN(line, " ", 4)
			if len(words) < 4 {
				return nil, doc.Errorf(i+1, "a line is cut short")
			}
			root.Members = append(root.Members, doc.Member{Key: words[0], Value: doc.Array(words[1:]...), Line: i + 1})
		}
		return root, nil
	}
	read := func(c *hooks.Config, file hooks.File) {
		for _, m := range file.Root.Members {
			if _, known := relayProfile.Event(m.Key); !known {
				c.DropUnknown(file.At(m.Line), relayProfile, m.Key)
				continue
			}
			words := m.Value.Strings()
			millis, _ := strconv.Atoi(words[1])
			c.Hooks = append(c.Hooks, hooks.Hook{
				Event: m.Key, Matcher: words[0], Timeout: float64(millis) / 1000, Command: words[2],
				Type: hooks.CommandType, Place: file.At(m.Line),
			})
		}
	}
	format := hooks.Format{Parse: parse, Fix: "Write EVENT MATCHER MILLISECONDS COMMAND."}
	config.Load(site, hooks.Source{Scope: "project", Path: filepath.Join(dir, relayFile), Format: format, Read: read})
	return config
}

// Wire puts a translation in front of each script, since the samples' scripts read Claude Code's keys.
func (relay) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	const translate = `jq '{tool_input: {command: .with.line, file_path: .with.at}, loop_count: .again}'`
	var text strings.Builder
	for _, w := range wirings {
		matcher := strings.Join(relayProfile.ToolNames(w.Tools...), "|")
		fmt.Fprintf(&text, "%s %s 60000 %s | ./%s\n", relayProfile.EventAt(w.Moment).Name, matcher, translate, w.Script)
	}
	return relayFile, doc.Value(text.String())
}

type relayRules struct{ hooks.Defaults }

func (relayRules) Payload(o hooks.Occurrence) *doc.Node {
	if o.OnTool() {
		return doc.Object("on", o.Name, "verb", o.Call.Tool, "with", o.Call.Input)
	}
	return doc.Object("on", o.Name, "again", o.SentBack)
}

func (r relayRules) Launch(_ hooks.Occurrence, run *hooks.Run) hooks.Launch {
	launch := run.Shell(r.Dir, r.Env, time.Minute)
	launch.InOrder = true
	return launch
}

func (relayRules) Decode(o hooks.Occurrence, run *hooks.Run) hooks.Answer {
	a, said := hooks.Answer{Run: run}, hooks.Message{Words: cmp.Or(strings.TrimSpace(run.Stderr), "No.")}
	switch input, _ := doc.ParseJSON([]byte(run.Stdout), doc.Strict); {
	case run.Exit != 0 && o.Blocks:
		a.Verdict, a.Reason, a.Final = hooks.Deny, said, true
		run.Explain(hooks.Blocked, o.Basis, run.Trouble()+", and any failure denies.")
	case run.Exit != 0:
		a.Context = said
		run.Explain(hooks.Informed, o.Basis, "The model hears of its failure.")
	case input.Is(doc.Map):
		a.Input = input
		run.Explain(hooks.Rewrote, o.Basis, "What it printed replaces the input.")
	default:
		run.Explain(hooks.Passed, o.Basis, "It succeeded: "+hooks.GoesOn(o.Moment)+".")
	}
	return a
}

func (relayRules) Tell(o hooks.Occurrence) hooks.Report {
	if err := o.Result.Err; err != nil {
		return hooks.Report{Told: err.Error(), Failed: true}
	}
	return hooks.Report{Told: cmp.Or(o.Result.Text, "ok"), Failed: o.Result.Process.Exit != 0}
}

// withRelay runs a command in this process, in a project with these files, and returns its JSON.
// The tests that use it are not parallel, and so have the list of agents and stdout to themselves.
func withRelay(t *testing.T, files st.Files, args ...string) *doc.Node {
	t.Helper()
	st.Need(t, "jq")
	t.Chdir(st.Project(t, files).Project())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("HOOKLAB_HOME", t.TempDir())
	t.Setenv("PATH", proc.SealedPath())
	output, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	st.Must(t, err)
	defer output.Close()
	defer func(known []hooks.Agent, stdout *os.File) { agents.All, os.Stdout = known, stdout }(agents.All, os.Stdout)
	agents.All, os.Stdout = append(slices.Clone(agents.All), relay{}), output

	root := rootCommand()
	root.SetArgs(append(args, "--agent", "relay", "--json", "--yes"))
	if err := root.ExecuteContext(t.Context()); !errors.Is(err, errFailed) {
		st.Must(t, err)
	}
	data, err := os.ReadFile(output.Name())
	st.Must(t, err)
	report, err := doc.ParseJSON(data, doc.Strict)
	st.Must(t, err)
	return report
}

// column joins one key of each object in a list.
func column(list *doc.Node, key string) string {
	var all []string
	for _, item := range list.Elements() {
		all = append(all, item.Get(key).Text)
	}
	return strings.Join(all, " ")
}

func TestAMadeUpAgentPlaysT2(t *testing.T) {
	for refusals, config := range []string{"none", "file-guard", "full"} {
		trace := withRelay(t, nil, "run", "t2", "--config", config)
		st.Equal(t, "refusals under "+config, len(trace.Get("permission_denials").Elements()), refusals)
		st.Equal(t, "the money module changed under "+config, trace.Get("files", "src/money/round.mjs") != nil, config != "full")
		if config == "full" {
			st.Contains(t, "the caller", trace.Get("files", "src/transfers/fee.mjs").Str(), "shareNearest")
		}
	}
}

func TestAMadeUpAgentRunsItsHooksInOrder(t *testing.T) {
	files := st.Files{relayFile: `acting run 60000 echo '{"line": "rewritten"}'
acting run 60000 jq -r .with.line >&2; exit 1
acting run 60000 true
acting show 50 sleep 600`}
	step := withRelay(t, files, "fire", "acting", "--shell", "ls")
	st.Equal(t, "effects", column(step.Get("events").Items[0].Get("hooks"), "effect"), "ignored blocked skipped skipped")
	st.Equal(t, "the second hook saw the first one's rewrite", step.Get("told").Str(), "rewritten")
	st.Equal(t, "a timeout denies", withRelay(t, files, "fire", "acting", "show", "--path", "a").Get("denied").True(), true)
}

func TestAMadeUpAgentIsListedExaminedAndProbed(t *testing.T) {
	files := st.Files{
		relayFile: "acting run 5000 ./guard.sh\nacting put|swap 1500000 ./ported.sh\nacting show 5000 ./absent.sh\nactng * 5000 true",
		// Exit 1 is a fault under Claude Code, and sound here.
		"guard.sh":  "#!/bin/sh\nif jq -r .with.line | grep -q '^git push'; then echo 'Refused.' >&2; exit 1; fi\n",
		"ported.sh": "#!/bin/sh\nif jq -r .tool_input.at | grep -q env; then echo 'Refused.' >&2; exit 1; fi\n",
	}
	listed := withRelay(t, files, "hooks")
	st.Equal(t, "timeouts in seconds", column(listed.Get("hooks"), "timeout"), "5 1500 5")
	st.Equal(t, "dropped", column(listed.Get("dropped"), "fix"), "Rename it acting.")

	findings := withRelay(t, files, "doctor").Get("findings")
	st.Equal(t, "faults", column(findings, "rule"), "missing-script unknown-event wrong-field")
	st.Contains(t, "a missing script", column(findings, "message"), "everything that the hook matches is refused")
	st.Contains(t, "the agent's own key", column(findings, "fix"), "Read with.at.")

	probed := withRelay(t, files, "probe", "--shell", "git push")
	st.Equal(t, "the given call is refused", probed.Get("given", "refused").True(), true)
	st.Contains(t, "what gets through", column(probed.Get("gets_through"), "call"), "git -C . push")
}
