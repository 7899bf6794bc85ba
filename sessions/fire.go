package sessions

import (
	"cmp"
	"context"
	"os"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Shot is one event to fire.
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

func (r *Request) call(spec hooks.EventSpec, shot Shot) hooks.Call {
	if shot.Action.Forms() == 0 && !spec.OnTool() {
		return hooks.Call{}
	} else if shot.Action.Forms() == 0 {
		shot.Action.Shell = "git status"
	}
	return r.Agent.Call(shot.Action.Rewrite(r.Fill).In(r.Site.Project))
}

// Fire sends one event through the same code as a session, and runs no tool.
// Of the request's script only the options are used.
func Fire(ctx context.Context, request Request, shot Shot) (*Trace, error) {
	profile := request.Agent.Profile()
	spec, err := FindEvent(profile, shot.Event)
	if err != nil {
		return nil, err
	}
	call := request.call(spec, shot)
	if shot.Stdin != nil {
		sent, _ := doc.ParseJSON([]byte(request.Fill(*shot.Stdin)), doc.Lenient)
		if tool := sent.Get("tool_name").Str(); tool != "" {
			call = hooks.Call{Tool: tool, Input: sent.Get("tool_input")}
		}
	}
	if spec.Moment == hooks.AfterTool {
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
	stdin := conversation.Sample(spec.Name, call).Merge(shot.With.Rewrite(r.Fill)).JSON() + profile.LineEnd
	if shot.Stdin != nil {
		stdin = r.Fill(*shot.Stdin)
	}
	f := &Frame{Place: Place{ID: "1", Order: 1}, Kind: EventFrame, Tool: call.Tool, Input: call.Input}
	if call.Tool != "" {
		f.Text = describe(profile, r.Site, call)
	}
	r.Trace.Steps = append(r.Trace.Steps, f)
	r.Settle(ctx, f, conversation.Send(ctx, spec.Name, stdin, call))
	if f.Denied && spec.OnTool() {
		r.Trace.Denials = append(r.Trace.Denials, call)
	}
	return r.Finish(ctx)
}

// stage puts a sample's file in place, as a hook that comes after the tool would find it.
func stage(site workspace.Site, action hooks.Action) error {
	path := workspace.Abs(site.Project, action.Path())
	if action.Path() == "" || !workspace.Contains(site.Project, path) {
		return nil
	}
	before, err := tools.Read(path)
	switch {
	case action.Write != nil:
		return tools.Write(path, action.Write.Content)
	case action.Edit != nil && os.IsNotExist(err):
		return tools.Write(path, action.Edit.New)
	case action.Edit != nil && strings.Contains(before, cmp.Or(action.Edit.Old, "\x00")):
		return tools.Write(path, strings.Replace(before, action.Edit.Old, action.Edit.New, 1))
	}
	return nil
}
