// Package live plays a script through the user's installed Claude Code. hooklab
// serves the scripted model itself, on loopback, so no account is needed.
package live

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hooklab/sessions"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const instead = "; leave out --live to use hooklab's own engine"

// Play is a sessions.Player. What the trace says happened comes from the
// program: its requests to the model, and its event stream.
func Play(ctx context.Context, request sessions.Request) (*sessions.Trace, error) {
	if err := playable(request); err != nil {
		return nil, err
	}
	program, err := Find()
	if err != nil {
		return nil, err
	}
	r, err := sessions.Record(ctx, request)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(r.Trace.Config.Hooks, func(h hooks.Hook) bool { return h.Scope == "managed" }); i >= 0 && r.Site.System != "/" {
		return nil, fmt.Errorf("live mode cannot give Claude Code the managed settings in %s, since it reads only the machine's own%s",
			r.Trace.Config.Hooks[i].File, instead)
	}
	r.Trace.Live = true
	scratch, err := workspace.TempDir()
	if err != nil {
		return nil, err
	}
	defer workspace.RemoveAll(scratch)

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	host := &hooks.Host{Site: r.Site, Options: r.Script.Options, Group: r.Site.NewGroup(), Cap: r.Cap}
	model, err := serve(ctx)
	if err != nil {
		return nil, err
	}
	defer model.close()
	process, err := launch(ctx, host, program, scratch, model)
	if err != nil {
		return nil, err
	}
	defer process.end()

	s := &session{host: host, model: model, process: process, fail: fail, started: map[string]startedHook{}, denials: []hooks.Call{}}
	r.Drive(ctx, s)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	r.Trace.Denials = s.denials
	return r.Finish(ctx)
}

func playable(request sessions.Request) error {
	_, isClaude := request.Agent.(claude.Agent)
	switch {
	case !isClaude:
		return fmt.Errorf("live mode is for Claude Code only, not %s%s", request.Agent.Profile().Name, instead)
	case request.Only != nil:
		return errors.New("live mode runs only the hooks in the settings files" + instead)
	case request.Script.Mode == hooks.Interactive && request.Script.Approve:
		return errors.New("live mode is headless, so nobody can approve a call as this script asks" + instead)
	case request.Script.Subfolder != "":
		return errors.New("live mode cannot put the model in a subfolder, so begin the script with a cd step" + instead)
	case compacts(request.Script.Steps):
		return errors.New("live mode cannot make Claude Code compact in the middle of a turn, as this script does" + instead)
	}
	return nil
}

func compacts(steps []sessions.Step) bool {
	return slices.ContainsFunc(steps, func(s sessions.Step) bool {
		return s.Compact != "" || compacts(s.IfBlocked) || compacts(s.IfTold)
	})
}
