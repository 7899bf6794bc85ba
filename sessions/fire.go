package sessions

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Shot is an event to fire, or a moment.
type Shot struct {
	Event  string       // the agent's name for it, or a moment such as "before"
	Action hooks.Action // for a tool event
	With   *doc.Node    // keys to write over the sample payload
	Stdin  *string      // sent as it is, in place of the sample
	// Rules also puts a call that the hooks let by to the agent's permission rules.
	Rules bool
}

// FindEvent resolves the name of an event, or of a moment.
func FindEvent(profile hooks.Profile, name string) (hooks.EventSpec, error) {
	if spec, ok := profile.Event(name); ok {
		return spec, nil
	}
	if spec := profile.EventAt(hooks.Moment(name)); spec.Name != "" && spec.Moment != hooks.Aside {
		return spec, nil
	}
	return hooks.EventSpec{}, hooks.OneOf(profile.Name+" event", name, profile.EventNames()...)
}

// Sample is the payload that a shot would send. The request's steps are not used.
func Sample(request Request, shot Shot) (*doc.Node, error) {
	spec, err := FindEvent(request.Agent.Profile(), shot.Event)
	if err != nil {
		return nil, err
	}
	conversation := engine.Start(context.Background(), request.Agent, request.Host())
	defer conversation.Release()
	return conversation.Sample(spec.Name, request.Call(spec, shot)).Merge(shot.With.Rewrite(request.Fill)), nil
}

// Call is the tool call that a shot is about: the one in its raw payload, if that names one.
func (r *Request) Call(spec hooks.EventSpec, shot Shot) hooks.Call {
	action, profile := shot.Action, hooks.AgentAt(r.Agent, spec.Name).Profile()
	if shot.Stdin != nil {
		sent, _ := doc.ParseJSON([]byte(r.Fill(*shot.Stdin)), doc.Lenient)
		if tool := sent.Get(profile.Keys.Tool).Str(); tool != "" {
			return hooks.Call{Tool: tool, Input: sent.Get(profile.Keys.Input)}
		}
		if spec.Only != "" {
			if named := profile.Action(hooks.Call{Tool: profile.ToolNames(spec.Only)[0], Input: sent}); named.Tool == "" {
				action = named
			}
		}
	}
	if action.Tool != "" && (spec.Only == hooks.ReadTool || spec.Only == hooks.WriteTool) {
		action = profile.Action(hooks.Call{Tool: action.Tool, Input: action.Input}) // so that fit can see its path
	}
	if action.Forms() == 0 && !spec.OnTool() {
		return hooks.Call{}
	}
	return r.callFor(fit(Split(profile, action)[0], spec.Only).Rewrite(r.Fill))
}

// fit makes an action one that an event about one kind of tool could see, keeping its path.
func fit(action hooks.Action, only hooks.ToolKind) hooks.Action {
	path := cmp.Or(action.Path(), "notes.md")
	switch {
	case only == hooks.ReadTool:
		return hooks.Action{Read: path}
	case only == hooks.WriteTool && action.Write == nil && action.Edit == nil:
		return hooks.Action{Write: &hooks.Write{Path: path, Content: "A sample.\n"}}
	case only == hooks.OtherTool && action.MCP == nil && action.Tool == "":
		return hooks.Action{MCP: &hooks.MCP{Server: "server", Tool: "tool"}}
	case action.Forms() == 0, only == hooks.ShellTool && action.Shell == "" && action.Tool == "":
		return hooks.Action{Shell: "git status"}
	}
	return action
}

// Fire sends a shot's events through the same code as a session, until one refuses, and runs no tool.
// Of the request's script only the options are used.
func Fire(ctx context.Context, request Request, shot Shot) (*Trace, error) {
	profile := request.Agent.Profile()
	spec, err := FindEvent(profile, shot.Event)
	if err != nil {
		return nil, err
	}
	if parts := len(Split(profile, shot.Action)); parts > 1 {
		return nil, fmt.Errorf("%s has no patch tool, and needs %d calls for this patch; play it in a session", profile.Name, parts)
	}
	if request.Script.Options = request.Script.For(profile); spec.Moment == hooks.AtStart {
		request.Script.Subfolder = "" // the model has had no chance to move yet
	}
	call := request.Call(spec, shot)
	// A raw payload with no tool input names a file, but does not say what it should hold.
	if spec.Moment == hooks.AfterTool && (shot.Stdin == nil || spec.Only == "") {
		if err := putInPlace(request.Site, profile.JobFor(call, request.Site.Project)); err != nil {
			return nil, err
		}
	}
	r, err := Record(ctx, request)
	if err != nil {
		return nil, err
	}
	host := r.Host()
	defer host.Group.Close()
	conversation := engine.Start(ctx, r.Agent, host)
	defer conversation.Release()
	f := &Frame{Place: Place{ID: "1", Order: 1}, Kind: EventFrame, Tool: call.Tool, Input: call.Input, Server: call.Server}
	if call.Tool != "" {
		f.Text = describe(profile, r.Site, call)
	}
	r.Trace.Steps = append(r.Trace.Steps, f)
	var out hooks.Outcome
	switch with := shot.With.Rewrite(r.Fill); {
	case shot.Stdin != nil:
		out = conversation.Send(spec.Name, r.Fill(*shot.Stdin), call)
	case shot.Event != spec.Name && spec.OnTool() && r.Only == nil: // a moment stands for every event there
		out = conversation.SendAll(spec.Moment, call, with)
	default:
		out = conversation.Send(spec.Name, conversation.Sample(spec.Name, call).Merge(with).JSON()+profile.LineEnd, call)
	}
	if shot.Rules && spec.Moment == hooks.BeforeTool && !out.Denied && out.Ended == "" {
		conversation.CheckRules(call, &out)
	}
	r.Complete(ctx, f, out)
	r.Trace.Config = conversation.Loaded(r.Trace.Config)
	if f.Denied && spec.OnTool() {
		r.Trace.Denials = append(r.Trace.Denials, call)
	}
	return r.Finish(ctx)
}

// putInPlace makes a call's changes to the project's files, as a hook that comes after the tool would find them.
func putInPlace(site workspace.Site, job hooks.Job) error {
	inside := func(path string) bool { return site.Files.Contains(site.Project, workspace.Abs(job.Dir, path)) }
	if job.Kind == hooks.ApplyPatch {
		files, _ := tools.ParsePatch(job.Text)
		if !slices.ContainsFunc(files, func(f tools.FilePatch) bool { return !inside(f.Path) || !inside(f.MoveTo) }) {
			_, _ = tools.ApplyPatch(site.Files, job.Dir, job.Text) // one that does not fit may have been applied already
		}
		return nil
	}
	if job.Kind != hooks.WriteFile && job.Kind != hooks.EditFile || job.Path == job.Dir || !inside(job.Path) {
		return nil
	}
	switch before, err := site.Files.Read(job.Path); {
	case job.Kind == hooks.WriteFile || os.IsNotExist(err):
		return site.Files.Write(job.Path, job.Text)
	case job.Old != "" && strings.Contains(before, job.Old):
		return site.Files.Write(job.Path, strings.Replace(before, job.Old, job.Text, 1))
	}
	return nil
}
