package doctor

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// agentConfig is what one agent loads at one site.
type agentConfig struct {
	site    workspace.Site
	agent   hooks.Agent
	profile hooks.Profile
	facts   hooks.Facts
	config  hooks.Config
	dir     hooks.Folder // where the agent starts, if not at the top

	texts     map[string]string // files read so far
	processes map[string]proc.Spec
}

func loadConfig(site workspace.Site, agent hooks.Agent) *agentConfig {
	return newConfig(site, agent, agent.Load(site, site.Project, hooks.Options{}))
}

func newConfig(site workspace.Site, agent hooks.Agent, config hooks.Config) *agentConfig {
	c := &agentConfig{site: site, agent: agent, profile: agent.Profile(), config: config}
	c.texts, c.processes = map[string]string{}, map[string]proc.Spec{}
	if known, ok := agent.(hooks.Known); ok {
		c.facts = known.Facts()
	}
	return c
}

// text is a file's content, or "" if it is not a regular file of a size that is read.
func (c *agentConfig) text(path string) string {
	text, seen := c.texts[path]
	if !seen {
		if isRegular(path) {
			data, _ := doc.ReadFile(path)
			text = string(data)
		}
		c.texts[path] = text
	}
	return text
}

func (c *agentConfig) path(at hooks.Place) string { return workspace.Abs(c.site.Project, at.File) }

// nowhere is a site with no files, for rehearsals that need not wait for a configuration to load.
var nowhere = workspace.Site{Project: os.DevNull, Home: os.DevNull, System: os.DevNull}

// rehearse starts a conversation in which one hook alone is configured, and answer stands in for each process.
// So the doctor's account of what will happen is the engine's own. Nothing runs, and nothing needs releasing.
func (c *agentConfig) rehearse(site workspace.Site, answer func(proc.Spec) proc.Result, only hooks.Hook) *engine.Conversation {
	host := &hooks.Host{Site: site, Only: []hooks.Hook{only}, StandIn: answer}
	if site.Project == c.site.Project {
		host.Loaded, host.Options.Cwd = &c.config, c.dir
	}
	return engine.Start(context.Background(), c.agent, host)
}

// calls has a call for each of the agent's tools whose input is known.
func (c *agentConfig) calls() (all []hooks.Call) {
	for _, tool := range c.profile.Tools {
		input := doc.Object()
		for _, key := range tool.Required() {
			input = input.With(key, "x")
		}
		all = append(all, hooks.Call{Tool: tool.Name, Input: input})
	}
	return all
}

// sample is an event's payload, with the input of all these calls at once.
func (c *agentConfig) sample(event string, calls []hooks.Call) (payload *doc.Node) {
	input := doc.Object()
	for _, call := range calls {
		input = input.Merge(call.Input)
	}
	silent := func(proc.Spec) proc.Result { return proc.Result{} }
	payload = c.rehearse(nowhere, silent, hooks.Hook{}).Sample(event, c.agent.Call(hooks.Action{Shell: "true"}))
	if key := c.profile.Keys.Input; payload.Get(key).Is(doc.Map) {
		return payload.With(key, input)
	}
	return payload
}

// projectFolder is how a hook's shell can name the project.
func (c *agentConfig) projectFolder() string {
	return "$" + cmp.Or(c.profile.ProjectVar, "(git rev-parse --show-toplevel)")
}

// ask says what the agent would make of the hook if its process ended so.
func (p *parsedHook) ask(result proc.Result) *hooks.Run {
	return p.send(nowhere, func(proc.Spec) proc.Result { return result }).Events[0].Runs[0]
}

// denies reports whether a call would be refused if the hook's process ended so.
func (p *parsedHook) denies(result proc.Result) bool {
	return p.send(nowhere, func(proc.Spec) proc.Result { return result }).Denied
}

// start is the process that the agent would start for the hook. Its shell, folder and variables are shared by its like.
func (p *parsedHook) start() proc.Spec {
	key := strings.Join([]string{p.hook.Event, p.hook.Dir, p.hook.Plugin}, "\x00")
	if p.hook.Args != nil {
		key += "\x00" + p.hook.Text()
	}
	if _, known := p.processes[key]; !known {
		p.send(p.site, func(spec proc.Spec) proc.Result {
			p.processes[key] = spec
			return proc.Result{}
		})
	}
	return p.processes[key]
}

func (p *parsedHook) send(site workspace.Site, answer func(proc.Spec) proc.Result) hooks.Outcome {
	hook := p.hook
	hook.Async, hook.Type = false, hooks.CommandType
	conversation, call := p.rehearse(site, answer, hook), p.agent.Call(hooks.Action{Shell: "true"})
	return conversation.Send(hook.Event, conversation.Sample(hook.Event, call).JSON(), call)
}

// failing ends a sentence on what follows when the hook breaks with some status.
func (p *parsedHook) failing(status int, stderr string) string {
	switch blocked := p.ask(proc.Result{Exit: status, Stderr: stderr}).Effect == hooks.Blocked; {
	case blocked && p.event.Moment == hooks.AtStop:
		return "the agent is sent back each time it tries to stop"
	case blocked:
		return "everything that the hook matches is refused"
	case p.guards():
		return "nothing is refused"
	}
	return "the hook does nothing"
}

// guards reports whether the hook's event comes before something that can be refused.
func (p *parsedHook) guards() bool { return p.event.Blocks && p.event.Moment != hooks.AtStop }

// matched lists the agent's tools, of some kinds or all, that the hook fires for.
func (p *parsedHook) matched(kinds ...hooks.ToolKind) []string {
	return slices.DeleteFunc(p.profile.ToolNames(kinds...), func(name string) bool {
		if p.event.Subject == p.profile.Keys.Tool {
			return !p.agent.Matches(p.hook.Matcher, name)
		}
		tool, _ := p.profile.Tool(name)
		return p.event.Only == "" || p.event.Only != tool.Kind
	})
}
