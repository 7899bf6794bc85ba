package sessions

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// Request is a script, a project and an agent: all that a trace comes from.
type Request struct {
	Agent  hooks.Agent
	Site   workspace.Site
	Script Script
	// Cap bounds each hook and command. Zero leaves that to the agent.
	Cap time.Duration
	// Only, if not nil, replaces the configured hooks.
	Only []hooks.Hook
	// ProjectOnly, PreApproved and SkipTool are as a host's.
	ProjectOnly bool
	PreApproved bool
	SkipTool    func(hooks.Call) bool
	// Instrument, if not nil, rewrites each hook's process just before it starts.
	Instrument func(*hooks.Run, proc.Spec) proc.Spec
}

// Player plays a request. Play is one; live mode is another.
type Player func(ctx context.Context, request Request) (*Trace, error)

// Recorder builds a trace, noting what each frame changed.
type Recorder struct {
	Request
	Trace   *Trace
	tracker *workspace.Tracker
}

// Record starts a trace. The recorder's script has {{project}} and {{home}} filled in.
func Record(ctx context.Context, request Request) (*Recorder, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	request.Script.Options = request.Script.For(request.Agent.Profile())
	dir := filepath.Join(request.Site.Project, string(request.Script.Cwd))
	for _, folder := range []string{dir, filepath.Join(dir, string(request.Script.Subfolder))} {
		if info, err := request.Site.Files.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("the agent cannot start in %s: there is no such folder", request.Site.Show(folder))
		}
	}
	r := &Recorder{Request: request, tracker: workspace.Track(request.Site)}
	r.Script = r.Script.Rewrite(r.Fill)
	r.Script.Steps = splitPatches(r.Agent.Profile(), r.Script.Steps)
	r.Trace = &Trace{
		Agent: r.Agent.Profile().ID, Title: r.Script.Title, Project: r.Site.Project, Ended: hooks.Completed,
		Steps: []*Frame{}, Denials: []hooks.Call{}, Config: r.Host().Load(r.Agent),
	}
	return r, nil
}

// Fill replaces {{project}} and {{home}}.
func (r *Request) Fill(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	return strings.NewReplacer("{{project}}", r.Site.Project, "{{home}}", r.Site.Home).Replace(text)
}

// Add appends the frame for a move, not yet reached.
func (r *Recorder) Add(move Move) *Frame {
	f := &Frame{Place: move.Place}
	switch {
	case move.Think != nil:
		f.Kind, f.Text = ThinkFrame, *move.Think
	case move.Say != nil:
		f.Kind, f.Text = SayFrame, *move.Say
	case move.Prompt != nil:
		f.Kind, f.Text = PromptFrame, *move.Prompt
	case move.Subagent != nil:
		f.Kind, f.Text = SubagentFrame, move.Subagent.Task
	case move.Compact != "":
		f.Kind, f.Text = CompactFrame, move.Compact
	default:
		call := r.callFor(move.Action)
		f.Kind, f.Tool, f.Input, f.Text = ToolFrame, call.Tool, call.Input, describe(r.Agent.Profile(), r.Site, call)
		f.Server = call.Server
	}
	r.Trace.Steps = append(r.Trace.Steps, f)
	return f
}

// Complete gives a frame its outcome, and what has changed since the last one.
func (r *Recorder) Complete(ctx context.Context, f *Frame, out hooks.Outcome) {
	f.Reached, f.Outcome = true, out
	if f.Kind == ToolFrame && out.Denied {
		r.Trace.Denials = append(r.Trace.Denials, f.Call())
	}
	if out.Ended != "" && f.Within == "" { // a hook that halts a subagent ends only that
		r.Trace.Ended = out.Ended
	}
	if r.Trace.Live || out.Ran != nil || f.Kind == PromptFrame || anyFired(out) {
		r.noteChanges(ctx, f)
	}
}

// noteChanges adds to a frame what has changed since the last look.
func (r *Recorder) noteChanges(ctx context.Context, f *Frame) {
	if ctx.Err() == nil {
		f.Changes, f.Pushes = append(f.Changes, r.tracker.Changes()...), append(f.Pushes, r.tracker.Pushes()...)
	}
}

func anyFired(out hooks.Outcome) bool {
	for _, run := range out.Runs() {
		if run.Fired {
			return true
		}
	}
	return false
}

// Finish completes the trace.
func (r *Recorder) Finish(ctx context.Context) (*Trace, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.Trace.Changes, r.Trace.Files = r.tracker.Total()
	if r.Trace.Start != nil {
		r.Trace.StartContext = r.Trace.Start.Context
	}
	return r.Trace, nil
}
