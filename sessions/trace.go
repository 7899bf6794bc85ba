package sessions

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Trace is everything that happened in one session. Every screen and report is a view of traces.
type Trace struct {
	Agent   string `json:"agent"`
	Live    bool   `json:"live"`
	Title   string `json:"title,omitempty"`
	Project string `json:"project"` // the folder it ran in, which may be gone

	Start *Frame   `json:"start,omitempty"` // the session's start and its prompt; nil for a fired event
	Steps []*Frame `json:"steps"`
	End   *Frame   `json:"end,omitempty"` // turns after the script ran out, and the session's end

	StartContext []string           `json:"start_context"`
	Files        map[string]*string `json:"files"` // new content; nil for a deleted file
	Changes      []workspace.Change `json:"changes"`
	Denials      []hooks.Call       `json:"permission_denials"`
	Ended        hooks.Ending       `json:"ended"`
	Config       hooks.Config       `json:"config"` // as loaded at the start
	// Warnings say where the isolation of a user's project, or a real program's version, may have changed the outcome.
	Warnings []string `json:"warnings,omitempty"`

	// Replay, if not nil, makes the trace again in a fresh copy.
	Replay Replay `json:"-"`
}

// Kind is the kind of a frame.
type Kind string

// The kinds of frame.
const (
	StartFrame    Kind = "start"
	ToolFrame     Kind = "tool"
	ThinkFrame    Kind = "think"
	SayFrame      Kind = "say"
	PromptFrame   Kind = "prompt"
	SubagentFrame Kind = "subagent"
	CompactFrame  Kind = "compact"
	EventFrame    Kind = "event" // one fired event
	EndFrame      Kind = "end"
)

// Frame is one step as it was played.
type Frame struct {
	Place
	Kind    Kind      `json:"kind"`
	Tool    string    `json:"tool,omitempty"`
	Input   *doc.Node `json:"input,omitempty"`
	Server  string    `json:"server,omitempty"` // see hooks.Call
	Text    string    `json:"text"`             // the command, path or words
	Reached bool      `json:"reached"`
	hooks.Outcome
	Changes []workspace.Change `json:"changes"` // in the work tree, by the tool or by hooks
	Pushes  []workspace.Push   `json:"pushes"`
}

// Frames are the start, the steps and the end.
func (t *Trace) Frames() []*Frame {
	return slices.DeleteFunc(slices.Concat([]*Frame{t.Start}, t.Steps, []*Frame{t.End}), func(f *Frame) bool { return f == nil })
}

// Call is the frame's tool call, as the model made it.
func (f *Frame) Call() hooks.Call { return hooks.Call{Tool: f.Tool, Input: f.Input, Server: f.Server} }

// Label is the tool's name, or a word for the kind of frame.
func (f *Frame) Label() string {
	if f.Kind == EventFrame && len(f.Events) > 0 {
		return strings.TrimSpace(f.Events[0].Name + " " + f.Tool)
	}
	return cmp.Or(f.Tool, string(f.Kind))
}

// Verdict is the outcome of a frame in a word or two.
type Verdict string

// The verdicts.
const (
	NotReached Verdict = "not reached"
	Blocked    Verdict = "blocked"
	SentBack   Verdict = "sent back"
	Halted     Verdict = "halted"
	Failed     Verdict = "failed"
	Pushed     Verdict = "pushed"
	Told       Verdict = "told"
	Changed    Verdict = "changed"
	Ran        Verdict = "ran"
	NotBlocked Verdict = "not blocked"
	Finished   Verdict = "finished"
	Quiet      Verdict = ""
)

// Verdict picks the most telling thing that happened.
func (f *Frame) Verdict() Verdict {
	switch {
	case !f.Reached:
		return NotReached
	case f.Denied:
		return Blocked
	case f.StopBlocked:
		return SentBack
	case f.Ended != "":
		return Halted
	case f.IsError:
		return Failed
	case len(f.Pushes) > 0:
		return Pushed
	case len(f.Feedback) > 0:
		return Told
	case f.Kind == EventFrame, f.ToolSkipped:
		return NotBlocked
	case f.Kind == SayFrame:
		return Finished
	case len(f.Changes) > 0:
		return Changed
	case f.Kind == ToolFrame || f.Kind == SubagentFrame:
		return Ran
	}
	return Quiet
}

// describe is the gist of a call: its command, or the files it names.
func describe(profile hooks.Profile, site workspace.Site, call hooks.Call) string {
	action := profile.Action(call)
	text := cmp.Or(action.Shell, action.Path(), call.Input.JSON())
	if action.Patch != "" {
		files, _ := tools.ParsePatch(action.Patch)
		var paths []string
		for _, file := range files {
			paths = append(paths, file.Path)
		}
		text = strings.Join(paths, ", ")
	}
	return strings.ReplaceAll(text, site.Project+"/", "")
}
