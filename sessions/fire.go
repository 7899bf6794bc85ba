package sessions

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Shot is an event to fire, or a moment.
type Shot struct {
	Event  string       // the agent's name for it, or a moment such as "before"
	Action hooks.Action // for a tool event
	With   *doc.Node    // keys to write over the sample payload
	Stdin  *string      // sent as it is, in place of the sample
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
	conversation := request.Agent.Start(request.host())
	payload := conversation.Sample(spec.Name, request.call(spec, shot)).Merge(shot.With.Rewrite(request.Fill))
	release(conversation)
	return payload, nil
}

// release frees what a conversation holds. With its context over, it raises no event.
func release(conversation hooks.Conversation) {
	over, cancel := context.WithCancel(context.Background())
	cancel()
	conversation.Close(over)
}

// call is the tool call that a shot is about: the one in its raw payload, if that names one.
func (r *Request) call(spec hooks.EventSpec, shot Shot) hooks.Call {
	action := shot.Action
	if shot.Stdin != nil {
		sent, _ := doc.ParseJSON([]byte(r.Fill(*shot.Stdin)), doc.Lenient)
		if tool := sent.Get("tool_name").Str(); tool != "" {
			return hooks.Call{Tool: tool, Input: sent.Get("tool_input")}
		}
		if profile := r.Agent.Profile(); spec.Only != "" {
			if named := profile.Action(hooks.Call{Tool: profile.ToolNames(spec.Only)[0], Input: sent}); named.Tool == "" {
				action = named
			}
		}
	}
	if action.Forms() == 0 && !spec.OnTool() {
		return hooks.Call{}
	}
	return r.Agent.Call(fit(action, spec.Only).Rewrite(r.Fill).In(r.Site.Project))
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

// raised is one event that a shot sends, and the call that it is about.
type raised struct {
	event string
	call  hooks.Call
}

// events lists what a shot sends. A moment of a tool call stands for every event there that has hooks, in the agent's order.
func (r *Recorder) events(spec hooks.EventSpec, shot Shot, call hooks.Call) []raised {
	all := []raised{{spec.Name, call}}
	if shot.Event == spec.Name || !spec.OnTool() || shot.Stdin != nil || r.Only != nil {
		return all
	}
	profile := r.Agent.Profile()
	action := profile.Action(call)
	kind := action.Kind()
	if kind == hooks.EditTool {
		kind = hooks.WriteTool
	}
	if spec.Moment == hooks.BeforeTool && profile.ReadsFirst && kind == hooks.WriteTool {
		all = slices.Insert(all, 0, raised{spec.Name, r.Agent.Call(hooks.Action{Read: action.Path()})})
	}
	// Of the events for one kind of tool, the first is the agent's; any others belong to its editor.
	own := slices.IndexFunc(profile.Events, func(e hooks.EventSpec) bool { return e.Moment == spec.Moment && e.Only == kind })
	if _, builtIn := profile.Tool(action.Tool); own < 0 || builtIn {
		return all
	}
	switch name := profile.Events[own].Name; {
	case !slices.ContainsFunc(r.Trace.Config.Hooks, func(hook hooks.Hook) bool { return hook.Event == name }):
		return all
	case spec.Moment == hooks.AfterTool:
		return slices.Insert(all, 0, raised{name, call})
	default:
		return append(all, raised{name, call})
	}
}

// Fire sends a shot's events through the same code as a session, until one refuses, and runs no tool.
// Of the request's script only the options are used.
func Fire(ctx context.Context, request Request, shot Shot) (*Trace, error) {
	profile := request.Agent.Profile()
	spec, err := FindEvent(profile, shot.Event)
	if err != nil {
		return nil, err
	}
	if request.Script.Options = request.Script.For(profile); spec.Moment == hooks.AtStart {
		request.Script.Subfolder = "" // the model has had no chance to move yet
	}
	call := request.call(spec, shot)
	// A raw payload with no tool input names a file, but does not say what it should hold.
	if spec.Moment == hooks.AfterTool && (shot.Stdin == nil || spec.Only == "") {
		if err := stage(request.Site, profile.Action(call)); err != nil {
			return nil, err
		}
	}
	r, err := Record(ctx, request)
	if err != nil {
		return nil, err
	}
	host := r.host()
	defer host.Group.Close()
	conversation := r.Agent.Start(host)
	defer release(conversation)
	f := &Frame{Place: Place{ID: "1", Order: 1}, Kind: EventFrame, Tool: call.Tool, Input: call.Input, Server: call.Server}
	if call.Tool != "" {
		f.Text = describe(profile, r.Site, call)
	}
	r.Trace.Steps = append(r.Trace.Steps, f)
	var out hooks.Outcome
	for i, next := range r.events(spec, shot, call) {
		stdin := conversation.Sample(next.event, next.call).Merge(shot.With.Rewrite(r.Fill)).JSON() + profile.LineEnd
		if shot.Stdin != nil {
			stdin = r.Fill(*shot.Stdin)
		}
		if later := conversation.Send(ctx, next.event, stdin, next.call); i == 0 {
			out = later
		} else {
			out.Join(later)
			out.Asked, out.IsError, out.Aborted = out.Asked || later.Asked, later.IsError, later.Aborted
		}
		if out.Denied || out.Ended != "" {
			break
		}
	}
	r.Settle(ctx, f, out)
	if f.Denied && spec.OnTool() {
		r.Trace.Denials = append(r.Trace.Denials, call)
	}
	return r.Finish(ctx)
}

// stage puts a sample's file in place, as a hook that comes after the tool would find it.
func stage(site workspace.Site, action hooks.Action) error {
	path := workspace.Abs(site.Project, action.Path())
	if action.Path() == "" || !site.Files.Contains(site.Project, path) {
		return nil
	}
	before, err := site.Files.Read(path)
	switch {
	case action.Write != nil:
		return site.Files.Write(path, action.Write.Content)
	case action.Edit != nil && os.IsNotExist(err):
		return site.Files.Write(path, action.Edit.New)
	case action.Edit != nil && strings.Contains(before, cmp.Or(action.Edit.Old, "\x00")):
		return site.Files.Write(path, strings.Replace(before, action.Edit.Old, action.Edit.New, 1))
	}
	return nil
}
