package playground

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/playground/doctor"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/plugins"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// Fire sends one event in a fresh copy. A script, if given, is run in place of the configured hooks.
func (p Project) Fire(ctx context.Context, shot sessions.Shot, script string, c Conditions) (*sessions.Trace, error) {
	spec, err := sessions.FindEvent(p.Agent.Profile(), shot.Event)
	if err != nil {
		return nil, err
	}
	c.Subfolder = cmp.Or(c.Subfolder, p.SentFrom(shot))
	fire := func(ctx context.Context, request sessions.Request) (*sessions.Trace, error) {
		if script != "" {
			if err := p.Wire(&request, script, shot.Event); err != nil {
				return nil, err
			}
		}
		trace, err := sessions.Fire(ctx, request, p.moved(shot, request.Fill))
		if err == nil && shot.Stdin != nil && parse(shot.Stdin) == nil {
			trace.Steps[0].Text = "(a payload that is not JSON)" // and not the sample call, which only chose the matchers
		}
		if err == nil && spec.Moment == hooks.AfterTool && shot.Stdin == nil && shot.With == nil && p.sentNoResult(trace.Steps[0]) {
			trace.Warnings = append(trace.Warnings, emptyResult)
		}
		return trace, err
	}
	return p.useTwice(ctx, sessions.Script{}, c, fire, fire)
}

const emptyResult = "No tool ran, so the hooks were given an empty result. To try them on a real one, play a session, " +
	"or put one in the payload."

// sentNoResult reports whether a hook met a sample with an empty result. Only a change to files has one made up for it.
func (p Project) sentNoResult(f *sessions.Frame) bool {
	tool, _ := p.Agent.Profile().Tool(f.Tool)
	if slices.Contains([]hooks.ToolKind{hooks.WriteTool, hooks.EditTool, hooks.PatchTool, hooks.DeleteTool}, tool.Kind) {
		return false
	}
	for _, run := range f.Runs() {
		if run.Fired {
			return true
		}
	}
	return false
}

// Sample is the payload that a shot would send, indented for editing, with {{project}} and {{home}} for the folders.
func (p Project) Sample(shot sessions.Shot) (string, error) {
	payload, err := sessions.Sample(sessions.Request{Agent: p.Agent, Site: workspace.Site{Project: "/{{project}}", Home: "/{{home}}"}}, shot)
	return strings.NewReplacer(`"/{{`, `"{{`, "-{{project}}", "-project").Replace(payload.Pretty()), err
}

// findScript resolves a script's path from the current folder, or else from the project.
func (p Project) findScript(script string) (string, error) {
	path, _ := filepath.Abs(script)
	if _, err := os.Stat(path); err != nil {
		path = workspace.Abs(p.Site.Project, script)
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return "", fmt.Errorf("there is no script %s; give the path of a file", script)
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}

// Wire puts a script in place of a request's configured hooks, on one event.
func (p Project) Wire(request *sessions.Request, script, event string) error {
	spec, err := sessions.FindEvent(request.Agent.Profile(), event)
	if err != nil {
		return err
	}
	if why := p.CannotWire(request.Agent, script); why != "" {
		return errors.New(why + " Leave out --script, or choose another agent")
	}
	hook, err := p.unwired(request.Site, script, spec.Name)
	request.Only = []hooks.Hook{hook}
	return err
}

// CannotWire says why an agent has no way to run a script as a hook, or is "".
func (p Project) CannotWire(agent hooks.Agent, script string) string {
	path, err := p.findScript(script)
	if script == "" || err != nil {
		return ""
	}
	switch profile, name := agent.Profile(), filepath.Base(path); {
	case isPlugin(path) && profile.PluginHooks == nil:
		return fmt.Sprintf("%s is a TypeScript or JavaScript plugin, and %s loads none: its hooks are commands.", name, profile.Name)
	case !isPlugin(path) && profile.PluginsOnly:
		return fmt.Sprintf("%s cannot run %s: its hooks are functions that a TypeScript or JavaScript plugin exports, "+
			"and never commands.", profile.Name, name)
	}
	return ""
}

var exportLine = regexp.MustCompile(`(?m)^\s*export\b`)

// isPlugin tells a module for an agent to import from a program for it to start, which may be in the same language.
func isPlugin(path string) bool {
	text, _ := doc.ReadFile(path)
	return plugins.IsCode(path) && !bytes.HasPrefix(text, []byte("#!")) && exportLine.Match(text)
}

// unwired makes a hook of a script. One that lies in the project runs from the copy, if the copy has it.
func (p Project) unwired(in workspace.Site, script, event string) (hooks.Hook, error) {
	path, err := p.findScript(script)
	plugin := isPlugin(path)
	if rel, inside := workspace.Within(p.Site.Project, path); inside {
		if _, err := in.Files.Stat(filepath.Join(in.Project, rel)); err == nil {
			path = filepath.Join(in.Project, rel)
		}
	}
	if plugin {
		return hooks.Hook{Event: event, Type: hooks.PluginType, Command: in.Show(path)}, err
	}
	return hooks.Hook{Event: event, Type: hooks.CommandType, Command: shell.Quote(path), Place: hooks.Place{File: script, Line: 1}}, err
}

// Causes are the doctor's errors and warnings on the hooks that a trace met, and on what did not load.
// They explain what a run cannot show, such as a script that reads $1. The script is the one given to Fire.
func (p Project) Causes(trace *sessions.Trace, script string) []doctor.Finding {
	if !p.Own && (script == "" || p.Site.Project == "") {
		return nil // in a lab, they would be the answers
	}
	var met []*hooks.Run
	unguarded := false // a call went ahead
	for _, f := range trace.Frames() {
		for _, event := range f.Events {
			spec, _ := p.Agent.Profile().Event(event.Name)
			met, unguarded = append(met, event.Runs...), unguarded || spec.Moment == hooks.BeforeTool && !f.Denied
		}
	}
	var found []doctor.Finding
	if script == "" {
		found = slices.DeleteFunc(doctor.Examine(p.Site, p.Agent), func(f doctor.Finding) bool {
			// A guard that comes after the tool is never met by the event that it should be on.
			return !concerns(f, met) && (!unguarded || f.Rule != "late-guard")
		})
	} else if len(met) > 0 {
		if hook, err := p.unwired(p.Site, script, met[0].Event); err == nil {
			// The command is hooklab's own making, so only faults in the script count.
			found = slices.DeleteFunc(doctor.ExamineHook(p.Site, p.Agent, hook), func(f doctor.Finding) bool { return f.Rule == "hard-coded-path" })
		}
	}
	return slices.DeleteFunc(found, func(f doctor.Finding) bool { return f.Severity == doctor.Note })
}

// concerns does not compare files, whose paths may differ between the project and its copy.
func concerns(f doctor.Finding, runs []*hooks.Run) bool {
	return len(f.Hooks) == 0 || slices.ContainsFunc(runs, func(run *hooks.Run) bool {
		return slices.ContainsFunc(f.Hooks, func(c doctor.Concern) bool {
			return c.Event == run.Event && c.Command == run.Text() && c.Line == run.Line
		})
	})
}
