package recordings

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

// recording is a project, a script, and what a real agent did with them.
type recording struct {
	About    string          `json:"about"`
	Agent    string          `json:"agent"`
	DirName  string          `json:"dir_name,omitempty"`
	Files    map[string]file `json:"files"`
	Home     map[string]file `json:"home,omitempty"`
	Session  *doc.Node       `json:"session"`
	Observed observed        `json:"observed"`

	path string
}

type file struct {
	Text string `json:"text"`
	Mode string `json:"mode,omitempty"`
}

type observed struct {
	Version      string             `json:"version"`
	Start        start              `json:"start"`
	StartContext []string           `json:"start_context,omitempty"` // Droid's recordings have it here
	Steps        []step             `json:"steps"`
	Ended        hooks.Ending       `json:"ended"`
	HookRuns     []string           `json:"hook_runs"`
	Files        map[string]*string `json:"files"`
}

type start struct {
	PromptSent *bool    `json:"prompt_sent"`
	Context    []string `json:"context"`
}

type step struct {
	Reached     *bool    `json:"reached,omitempty"` // absent means true
	Denied      bool     `json:"denied"`
	IsError     bool     `json:"is_error"`
	StopBlocked bool     `json:"stop_blocked"`
	Asked       bool     `json:"asked,omitempty"`
	Aborted     bool     `json:"aborted,omitempty"`
	Told        *string  `json:"told"` // nil if the run ended before the model could read it
	Context     []string `json:"context"`

	Depth           int      `json:"depth,omitempty"` // in subagents
	SubagentContext []string `json:"subagent_context,omitempty"`
}

// matching lists the recordings that match a pattern.
func matching(t *testing.T, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern))
	if len(paths) == 0 {
		t.Fatalf("no recording matches %s", pattern)
	}
	return paths
}

// each runs a test on recordings, some at once.
func each(t *testing.T, paths []string, atOnce int, test func(*testing.T, recording)) {
	t.Helper()
	together(len(paths), atOnce, func(i int) {
		t.Run(strings.TrimSuffix(strings.TrimPrefix(paths[i], "testdata/"), ".json"), func(t *testing.T) {
			data, err := os.ReadFile(paths[i])
			sessiontest.Must(t, err)
			r := recording{path: paths[i]}
			sessiontest.Must(t, json.Unmarshal(data, &r))
			test(t, r)
		})
	})
}

// together is t.Parallel without its limit of one test a core: many recordings only sleep.
func together(count, atOnce int, do func(int)) {
	slots := make(chan struct{}, atOnce)
	for i := range count {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			do(i)
		}()
	}
	for range atOnce {
		slots <- struct{}{}
	}
}

// play builds the recording's project afresh and plays its script there. In what
// it returns, {{project}} and {{home}} stand for the two folders.
func (r recording) play(t *testing.T, player sessions.Player) (observed, *sessions.Trace) {
	t.Helper()
	root, err := workspace.NewScratch(cmp.Or(r.DirName, "project"))
	sessiontest.Must(t, err)
	defer root.Remove()
	request := sessions.Request{Site: root.Sealed()}
	request.Agent, err = agents.Find(r.Agent)
	sessiontest.Must(t, err)
	sessiontest.Must(t, doc.Bind(r.Session, &request.Script))
	sessiontest.Must(t, root.Init())
	for dir, files := range map[string]map[string]file{root.Project(): r.Files, root.Home(): r.Home} {
		for name, f := range files {
			mode, err := strconv.ParseUint(cmp.Or(f.Mode, "644"), 8, 32)
			sessiontest.Must(t, err)
			sessiontest.Must(t, workspace.WriteFile(filepath.Join(dir, name), []byte(request.Fill(f.Text)), fs.FileMode(mode)))
		}
	}
	_, err = root.Repo().Commit(t.Context(), "Start", "Tester", time.Unix(1e9, 0))
	sessiontest.Must(t, err)
	_, err = root.Repo().Git(t.Context(), "remote", "remove", "origin") // the recorded projects had none
	sessiontest.Must(t, err)
	trace, err := player(t.Context(), request)
	sessiontest.Must(t, err)

	data, err := json.Marshal(observe(trace))
	sessiontest.Must(t, err)
	var got observed
	sessiontest.Must(t, json.Unmarshal([]byte(strings.NewReplacer(root.Project(), "{{project}}", root.Home(), "{{home}}", root.Dir, "{{project}}/..").Replace(string(data))), &got))
	maps.DeleteFunc(got.Files, func(name string, text *string) bool { // a recording does not show a change of mode
		before, existed := r.Files[name]
		return existed && text != nil && *text == before.Text
	})
	got.Version = request.Agent.Profile().Version
	return got, trace
}

func observe(trace *sessions.Trace) observed {
	o := observed{
		Start: start{new(trace.Start.Ended == ""), append([]string{}, trace.StartContext...)},
		Ended: trace.Ended, Files: trace.Files, HookRuns: []string{},
	}
	for _, f := range trace.Steps {
		s := step{Denied: f.Denied, IsError: f.IsError, StopBlocked: f.StopBlocked, Asked: f.Asked, Aborted: f.Aborted, Context: append([]string{}, f.Context...)}
		s.Depth, s.SubagentContext = f.Subagents(), f.SubagentContext
		if !f.Reached {
			s.Reached = new(false)
		} else if f.Ended == "" {
			s.Told = &f.Told
		}
		o.Steps = append(o.Steps, s)
	}
	for _, f := range trace.Frames() {
		for event, run := range f.Runs() {
			if trace.Agent == "codex" {
				o.HookRuns = append(o.HookRuns, logged(event, run)...)
			} else if streamed(event, run) {
				o.HookRuns = append(o.HookRuns, reported(event, run))
			}
		}
	}
	return o
}

// logged is a run as Codex's log has it, which leaves out SessionEnd and the hooks that it does not wait for.
func logged(event *hooks.Event, run *hooks.Run) []string {
	if !run.Fired || run.Async || event.Name == "SessionEnd" {
		return nil
	}
	state := "Completed"
	switch {
	case run.Effect == hooks.Blocked:
		state = "Blocked"
	case run.Effect == hooks.Halted || strings.Contains(run.Why, "continue: false only replaces"):
		state = "Stopped"
	case run.Effect == hooks.Failed && !strings.Contains(run.Why, "the call ends in an error"):
		state = "Failed"
	}
	return []string{event.Name + " " + state}
}

const unfinished = "unfinished"

// streamed reports whether Claude Code's stream has a run. It leaves out prompt hooks, and some events.
func streamed(event *hooks.Event, run *hooks.Run) bool {
	unreported := []string{"SessionEnd", "CwdChanged", "PreCompact", "PostCompact"}
	return run.Fired && run.Type != "prompt" && !slices.Contains(unreported, event.Name)
}

// reported is a run as Claude Code's stream has it. A trace has the process's own exit status. The
// stream has 1 in its place if the program ended the hook, or threw on the event name in its answer.
func reported(event *hooks.Event, run *hooks.Run) string {
	label, status := event.Name, run.Exit
	if event.Subject != "" {
		label += ":" + event.Subject
	}
	if run.Unfinished() {
		return label + " " + unfinished
	}
	if run.Type == hooks.HTTPType {
		return fmt.Sprintf("%s exit=%d", label, run.Status)
	}
	misnamed := strings.Contains(run.Why, "its hookEventName is") && (status == 0 || status == 2)
	if run.TimedOut || misnamed {
		status = 1
	}
	return fmt.Sprintf("%s exit=%d", label, status)
}
