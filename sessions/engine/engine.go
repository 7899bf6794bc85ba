// Package engine holds the one conversation that every agent has: start, prompt, tool call, subagent, compaction,
// stop and end. At each stage it asks the agent's hooks.Rules what to do, and does it.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/handlers"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"

	"github.com/google/uuid"
)

// Conversation is one session with an agent. It is a hooks.Actor.
type Conversation struct {
	ctx      context.Context // of the whole session
	host     *hooks.Host
	profile  hooks.Profile
	session  *hooks.Session
	rules    hooks.Rules
	handlers handlers.Set
	tools    tools.Runner

	calls, subagents int         // how many have begun
	subagent         *subagent   // whose turn it is; nil for the model's own
	overlap          *sync.Mutex // while calls run together

	situation  Situation // of the real program, if this one only annotates
	transcript transcript
	background []*invocation
	turns      int           // of the model's, that the conversation still holds
	inARow     int           // how often the model has been sent back since its last call
	opening    hooks.Outcome // of the start, until a prompt has been sent
	atStart    *hooks.Config // as it was first loaded, plugins included
	onDisk     *hooks.Config // as it was last read; nil once a hook or a tool has run
	unsent     hooks.Outcome // context that the model has had no turn to read, which the next prompt carries
}

// Start begins a conversation, and raises nothing yet. Release it afterwards.
func Start(ctx context.Context, agent hooks.Agent, host *hooks.Host) *Conversation {
	c := &Conversation{ctx: ctx, host: host, profile: agent.Profile(), handlers: handlers.New(host), onDisk: new(host.Load(agent))}
	c.session = &hooks.Session{
		Agent: agent, Site: host.AgentSite(), Options: host.Options, Config: *c.onDisk, Env: host.Env(),
		Dir: host.Dir(), Cwd: host.WorkDir(), ID: uuid.New(), Began: time.Now(), Lookups: lookups{c},
		FirstPrompt: cmp.Or(host.Prompt, hooks.DefaultPrompt),
	}
	c.rules = agent.Rules(c.session)
	c.tools = tools.Runner{Host: host, Servers: tools.Servers{Host: host, Resolve: c.rules.ResolveServer}}
	return c
}

// Release frees what the conversation holds. The host's group ends its processes.
func (c *Conversation) Release() {
	c.transcript.remove(c.host.Site.Files)
	c.tools.Close()
	c.handlers.Plugins.Close()
}

// Loaded corrects a configuration with what running its plugins has shown.
func (c *Conversation) Loaded(config hooks.Config) hooks.Config {
	return c.handlers.Plugins.Loaded(config)
}

// Open implements hooks.Actor.
func (c *Conversation) Open() (out hooks.Outcome) {
	if why := c.session.Config.Fatal; why != "" {
		return hooks.Outcome{Ended: hooks.NotStarted, Note: why}
	}
	c.session.Cwd = c.host.Dir() // the model has had no chance to move yet
	c.raise(hooks.Occurrence{Stage: hooks.Start}, &out)
	c.session.Cwd = c.host.WorkDir()
	c.opening = out
	c.unsent.Context, c.unsent.Feedback, out.Context, out.Feedback = out.Context, out.Feedback, nil, nil
	return out
}

// Prompt implements hooks.Actor.
func (c *Conversation) Prompt(text string) (out hooks.Outcome) {
	c.session.Prompts++
	if out = c.command(text); out.Idle {
		return out
	}
	c.session.Messages++
	c.session.SentBack, c.inARow = 0, 0
	var ready hooks.Outcome
	c.collect(&ready) // the prompt's own background hooks are too late for its turn
	o := hooks.Occurrence{Stage: hooks.Prompt, Text: text}
	if c.raise(o, &out); out.Ended != "" {
		c.opening.Forget()
		out.Join(ready)
		c.holdBack(&out)
		return out
	}
	c.transcribe(o)
	out.Context, out.Feedback = append(c.unsent.Context, out.Context...), append(c.unsent.Feedback, out.Feedback...)
	c.unsent, c.opening = hooks.Outcome{}, hooks.Outcome{}
	out.Join(ready)
	return out
}

// Think implements hooks.Actor.
func (c *Conversation) Think(text string) (out hooks.Outcome) {
	c.raise(hooks.Occurrence{Stage: hooks.Thought, Text: text}, &out)
	return out
}

// Stop implements hooks.Actor.
func (c *Conversation) Stop(text string) (out hooks.Outcome) {
	if c.subagent != nil {
		c.stopSubagent(text, &out)
		return out
	}
	c.session.Messages++
	c.turns++
	o := hooks.Occurrence{Stage: hooks.Reply, Text: text, SentBack: c.session.SentBack}
	c.transcribe(o)
	c.raise(o, &out)
	o.Stage = hooks.Stop
	d := c.raise(o, &out)
	if out.StopBlocked {
		c.session.SentBack++
		c.inARow++
		out.Endless = out.Endless && d.SendBackLimit == 0
		if d.SendBackLimit == 0 || c.inARow <= d.SendBackLimit {
			o.Text = out.Told
			c.transcribe(o)
			if c.collect(&out); c.profile.SendsBackAsPrompt {
				c.reprompt(&out)
			}
			return out
		}
		out = hooks.Outcome{Events: out.Events, Notices: out.Notices, Note: c.capped(d.SendBackLimit)}
	}
	out.Context, out.Feedback = d.Unsent.Context, d.Unsent.Feedback
	c.holdBack(&out)
	return out
}

func (c *Conversation) capped(limit int) string {
	return fmt.Sprintf("%s obeys %d Stop blocks in a row and no more, so the run ends anyway.", c.profile.Name, limit)
}

// reprompt raises the prompt's events for the words that send the model back. If they are rejected, the turn ends.
func (c *Conversation) reprompt(out *hooks.Outcome) {
	c.raise(hooks.Occurrence{Stage: hooks.Prompt, Text: out.Told, SentBack: c.session.SentBack}, out)
	if out.Ended != "" {
		out.Forget()
		out.Halt(hooks.AtStop)
		out.Denied, out.Note = false, "The reason went in as a prompt, and a hook rejected that, so the turn ends after all."
	}
}

// Close implements hooks.Actor.
func (c *Conversation) Close() (out hooks.Outcome) {
	if c.ctx.Err() == nil && c.session.Config.Fatal == "" {
		c.raise(hooks.Occurrence{Stage: hooks.End}, &out)
	}
	for _, hook := range c.background {
		hook.ended()
	}
	return out
}

// collect adds to the model's next turn the answers of the background hooks that have ended.
func (c *Conversation) collect(out *hooks.Outcome) {
	if c.subagent != nil {
		return // they wait for the model's own turn
	}
	c.background = slices.DeleteFunc(c.background, func(hook *invocation) bool {
		if !hook.ended() {
			return false
		}
		if c.onDisk = nil; hook.run.Async {
			c.rules.Late(hook.occurrence, hook.run, out)
			hook.run.ExplainLimits()
		}
		return true
	})
}

// holdBack takes from an outcome what the model would have read in its next turn, had this one not ended.
func (c *Conversation) holdBack(out *hooks.Outcome) {
	if c.subagent != nil { // it gets no further prompt
		out.Forget()
		return
	}
	c.unsent.Context = append(c.unsent.Context, out.Context...)
	context, held := strings.Join(out.Context, "\n"), map[string]int{}
	for _, words := range out.Feedback {
		if held[words]++; held[words] <= strings.Count(context, words) {
			c.unsent.Feedback = append(c.unsent.Feedback, words)
		}
	}
	out.Forget()
}

// lookups implements hooks.Lookups.
type lookups struct{ *Conversation }

func (l lookups) ServerTools(server hooks.Server) ([]string, error) {
	return l.tools.Servers.Tools(l.ctx, server)
}

func (l lookups) ToolHints(server hooks.Server, tool string) *doc.Node {
	return l.tools.Servers.Hints(l.ctx, server, tool)
}

func (l lookups) Tracked(path string) bool {
	listed, _ := workspace.Repo{Dir: l.host.Site.Project}.Line(l.ctx, "ls-files", path)
	return listed != ""
}

func (l lookups) Ignored(path, ignoreFile string) bool {
	if l.host.StandIn != nil {
		return false
	}
	repo := workspace.Repo{Dir: l.host.Site.Project}
	listed, _ := repo.Line(l.ctx, "-c", "core.excludesFile="+ignoreFile, "check-ignore", "--no-index", "--", l.host.Site.Show(path))
	return listed != ""
}

func (l lookups) TempFile(name string) string {
	if l.host.StandIn != nil { // nothing runs, so no folder is needed
		return filepath.Join(os.DevNull, name)
	}
	return l.tools.Temp.Path(name)
}
