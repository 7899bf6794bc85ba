// Package live plays a script through the user's installed agent. hooklab
// serves the scripted model itself, on loopback, so no account is needed.
package live

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hooklab/sessions"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const instead = "; leave out --live to use hooklab's own engine"

// Play is a sessions.Player. What the trace says happened comes from the
// program: its requests to the model, and its output.
func Play(ctx context.Context, request sessions.Request) (*sessions.Trace, error) {
	if err := playable(request); err != nil {
		return nil, err
	}
	path, err := Find(request.Agent)
	if err != nil {
		return nil, err
	}
	r, err := sessions.Record(ctx, request)
	if err != nil {
		return nil, err
	}
	r.Trace.Live = true
	scratch, err := workspace.TempDir()
	if err != nil {
		return nil, err
	}
	defer workspace.RemoveAll(scratch)

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	program, host := programs[r.Trace.Agent], r.Host()
	model, err := serve(ctx, program.protocol)
	if err != nil {
		return nil, err
	}
	defer model.close()
	adapter, err := program.prepare(setting{host: host, config: r.Trace.Config, scratch: scratch, model: model})
	if err != nil {
		return nil, err
	}
	start := adapter.spec()
	start.Path = path
	r.Trace.Warnings = versionWarnings(ctx, host, r.Agent.Profile(), start)
	d := &driver{ctx: ctx, fail: fail, agent: r.Agent, host: host, program: program, path: path, model: model, adapter: adapter}
	d.rules = engine.Start(ctx, r.Agent, host)
	defer d.rules.Release()
	defer d.end()
	r.Drive(ctx, d)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	r.Trace.Denials = append([]hooks.Call{}, adapter.denials()...)
	return r.Finish(ctx)
}

func playable(request sessions.Request) error {
	profile := request.Agent.Profile()
	switch program, known := programs[profile.ID]; {
	case !known:
		return fmt.Errorf("live mode is for %s only, not %s%s", supported(), profile.Name, instead)
	case request.Only != nil:
		return errors.New("live mode runs only the hooks in the settings files" + instead)
	case request.Script.Mode == hooks.Interactive && request.Script.Approve:
		return errors.New("live mode is headless, so nobody can approve a call as this script asks" + instead)
	case request.Script.Subfolder != "":
		return errors.New("live mode cannot put the model in a subfolder, so begin the script with a cd step" + instead)
	case !program.nests && has(request.Script.Steps, nests):
		return fmt.Errorf("live mode cannot play parallel calls or a subagent's steps on %s%s", profile.Name, instead)
	case has(request.Script.Steps, delegatesTwice):
		return errors.New("live mode cannot play a subagent within a subagent" + instead)
	case program.onePrompt && prompts(request.Script.Steps):
		return fmt.Errorf("headless, %s takes one prompt, and this script has more%s", profile.Name, instead)
	case !program.nests && has(request.Script.Steps, func(s sessions.Step) bool {
		return s.Compact == "manual" || s.Compact == "auto" && !program.overflows
	}):
		return fmt.Errorf("live mode cannot make %s compact as this script does%s", profile.Name, instead)
	}
	return nil
}

func prompts(steps []sessions.Step) bool {
	return slices.ContainsFunc(steps, func(s sessions.Step) bool { return s.Prompt != nil })
}

// has reports whether any step fits, however deep it lies.
func has(steps []sessions.Step, fits func(sessions.Step) bool) bool {
	return slices.ContainsFunc(slices.Collect(sessions.All(steps)), fits)
}

func nests(s sessions.Step) bool { return len(s.Inner()) > 0 }

func delegatesTwice(s sessions.Step) bool {
	return s.Subagent != nil && has(s.Inner(), func(inner sessions.Step) bool { return inner.Subagent != nil })
}
