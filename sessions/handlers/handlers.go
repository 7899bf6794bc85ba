// Package handlers has the ways to run a hook, one for each type. The engine knows them only as a Handler.
package handlers

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// Handler runs the hooks of one type. One that keeps something running starts it in the host's group.
type Handler interface {
	// Prepare readies a hook that is due to fire. If it cannot be run, it explains the run and returns nil.
	Prepare(run *hooks.Run, launch hooks.Launch) Invocation
}

// Invocation runs a hook once, perhaps beside others, and so must not touch its Run.
// A hook with no process gives its answer as Stdout, and its failure as Exit and Stderr.
type Invocation func(ctx context.Context) proc.Result

// Set is the handlers of one session, by the type of hook.
type Set struct {
	byType   map[string]Handler
	fallback Handler
	Plugins  *Plugins
}

// New makes a session's handlers. A hook of any other type gets its answer from the script.
func New(host *hooks.Host) Set {
	plugins := &Plugins{host: host}
	return Set{
		byType:   map[string]Handler{hooks.CommandType: command{host}, hooks.HTTPType: request{host}, hooks.PluginType: plugins},
		Plugins:  plugins,
		fallback: scripted{host},
	}
}

// Prepare implements Handler.
func (s Set) Prepare(run *hooks.Run, launch hooks.Launch) Invocation {
	if handler, ok := s.byType[run.Type]; ok {
		return handler.Prepare(run, launch)
	}
	return s.fallback.Prepare(run, launch)
}

// command runs a hook as a process.
type command struct{ host *hooks.Host }

func (c command) Prepare(run *hooks.Run, launch hooks.Launch) Invocation {
	spec := launch.Spec
	if runs := c.host.StandIn == nil; runs && launch.Refused != "" {
		return func(context.Context) proc.Result {
			return proc.Result{Exit: 1, Stderr: launch.Refused, Finished: time.Now()}
		}
	} else if runs && launch.NewDir != "" {
		_ = c.host.Site.Files.MkdirAll(launch.NewDir) // the hook starts either way
	}
	run.Capped, run.Sockets = c.host.Caps(spec), spec.Sockets
	if path, files := launch.MakeExecutable, c.host.Site.Files; path != "" && c.host.StandIn == nil {
		if info, err := files.Stat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 == 0 {
			_ = files.Chmod(path, info.Mode()|0o111) // if that fails, so does the hook
		}
	}
	if c.host.Instrument != nil {
		spec = c.host.Instrument(run, spec)
	}
	return func(ctx context.Context) proc.Result { return c.host.Run(ctx, spec) }
}

// scripted gives a hook that needs a model or a network the script's answer.
type scripted struct{ host *hooks.Host }

func (s scripted) Prepare(run *hooks.Run, _ hooks.Launch) Invocation {
	answer, found := s.host.Options.AnswerFor(run.Event, run.Command)
	if !found {
		const why = "It would fire, but a hook of type %s cannot be run offline. The script can supply its answer, under answers."
		run.Explain(hooks.NotRun, hooks.Assumed, fmt.Sprintf(why, run.Type))
		return nil
	}
	result := proc.Result{Stdout: answer.Text(), Finished: time.Now()}
	if run.Type == hooks.HTTPType {
		result.Status = http.StatusOK
	}
	return func(context.Context) proc.Result { return result }
}
