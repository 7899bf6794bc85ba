package opencode

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// idleGrace stands for the moment between session.idle and the end of the process, in which quick work gets done.
const idleGrace = 250 * time.Millisecond

// systemPrompt stands for the agent's own.
const systemPrompt = "(The agent's system prompt.)"

// Calls holds the rules of OpenCode's plugin hooks, for one session of any agent that has them.
type Calls struct {
	Session *hooks.Session
	// Settings are what the hook config is given.
	Settings *doc.Node

	chains map[chainKey]*chain
	prompt string
	told   []string // the additions to each turn that the model has been shown
	over   bool     // a hook has ended the turn
}

type chainKey struct {
	event *hooks.Event
	hook  string
}

// chain is the one output that all of an event's hooks of one name share.
type chain struct {
	input *doc.Node
	seen  *doc.Node // what the next hook gets
	used  *doc.Node // what the agent goes on with
	// detached are the keys that a hook has assigned over, so that the agent no longer sees changes there.
	detached map[string]bool
}

// arguments makes up a hook's input and output. The call is in OpenCode's terms.
func (c *Calls) arguments(hook string, o hooks.Occurrence) (input, output *doc.Node) {
	s := c.Session
	id := func(prefix string, parts ...any) string {
		return prefix + strings.ReplaceAll(s.UUID(parts...), "-", "")[:26]
	}
	sessionID, callID, messageID := id("ses_"), id("call_", "call", s.Calls), id("msg_", "prompt", s.Prompts)
	session, modelID := doc.Object("sessionID", sessionID), cmp.Or(s.Options.Model, "scripted")
	model := doc.Object("providerID", "scripted", "modelID", modelID, "id", modelID)
	message := doc.Object("id", messageID, "role", "user", "sessionID", sessionID, "agent", "build", "model", model)
	parts := func(text string) *doc.Node {
		return doc.Array(doc.Object("id", id("prt_", s.Prompts), "messageID", messageID, "sessionID", sessionID, "type", "text", "text", text))
	}
	request := session.With("agent", "build", "model", model, "provider", doc.Object("id", "scripted"), "message", message)
	call, args := doc.Object("tool", o.Call.Tool, "sessionID", sessionID, "callID", callID), doc.Object().Merge(o.Call.Input)
	switch hook {
	case ToolBefore:
		return call, doc.Object("args", args)
	case ToolAfter:
		return call.With("args", args), c.result(o)
	case shellEnv:
		return doc.Object("cwd", cmp.Or(o.Job.Dir, s.Cwd), "sessionID", sessionID, "callID", callID), doc.Object("env", doc.Object())
	case ChatMessage:
		return session.With("agent", "build", "model", model), doc.Object("message", message, "parts", parts(o.Text))
	case messagesTransform:
		first := doc.Object("info", message, "parts", parts(cmp.Or(c.prompt, hooks.DefaultPrompt)))
		return doc.Object(), doc.Object("messages", doc.Array(first))
	case systemTransform:
		return session.With("model", model), doc.Object("system", doc.Array(systemPrompt))
	case chatParams:
		return request, doc.Object("maxOutputTokens", 32000, "options", doc.Object())
	case chatHeaders:
		return request, doc.Object("headers", doc.Object())
	case Compacting:
		return session, doc.Object("context", doc.Array[string]())
	case TextComplete:
		return session.With("messageID", id("msg_", s.Messages), "partID", id("prt_", "text", s.Messages)), doc.Object("text", o.Text)
	case eventHook:
		return doc.Object("event", doc.Object("type", o.Word, "properties", c.properties(o, sessionID))), nil
	case configHook:
		return nil, doc.Object().Merge(c.Settings)
	case autocontinue:
		return request.With("overflow", false), doc.Object("enabled", true)
	case smallModel:
		return doc.Object("provider", doc.Object("id", "scripted")), doc.Object()
	case toolDefinition:
		return doc.Object("toolID", "bash"), doc.Object("description", "Runs a command.", "parameters", doc.Object())
	case commandBefore:
		return session.With("command", "review", "arguments", ""), doc.Object("parts", parts(hooks.DefaultPrompt))
	}
	return nil, nil
}

// properties are those of the event that the hook event is given.
func (c *Calls) properties(o hooks.Occurrence, sessionID string) *doc.Node {
	session := doc.Object("sessionID", sessionID)
	switch {
	case o.Word == fileEdited:
		return doc.Object("file", o.Job.Path)
	case o.Word == sessionCreated:
		return session.With("info", doc.Object("id", sessionID, "directory", c.Session.Dir, "title", "New session"))
	case o.Word == sessionStatus && o.Stage == hooks.Prompt:
		return session.With("status", doc.Object("type", "busy"))
	case o.Word == sessionStatus:
		return session.With("status", doc.Object("type", "idle"))
	}
	return session
}

func (c *Calls) result(o hooks.Occurrence) *doc.Node {
	action, metadata := profile.Action(o.Call), doc.Object()
	title := action.Shell
	switch {
	case action.Shell != "":
		metadata = doc.Object("output", o.Result.Text, "exit", o.Result.Process.Exit, "truncated", false)
	case action.Path() != "":
		title, metadata = c.Session.Site.Show(o.Job.Path), doc.Object("filepath", o.Job.Path)
	}
	return doc.Object("title", title, "output", o.Report.Told, "metadata", metadata)
}

// Payload is a hook's input and output as one object, which is how a trace shows them and how they are fired.
func (c *Calls) Payload(o hooks.Occurrence) *doc.Node {
	input, output := c.arguments(o.Name, o)
	return doc.Object("hook", o.Name).Merge(input).Merge(output)
}

// chainOf finds a hook's arguments, which start as the payload has them if the event is the hook's own.
func (c *Calls) chainOf(hook string, o hooks.Occurrence) *chain {
	key := chainKey{o.Event, hook}
	if c.chains[key] != nil {
		return c.chains[key]
	}
	input, output := c.arguments(hook, o)
	for _, m := range o.Payload.Without("hook").Fields() {
		switch {
		case hook != o.Name:
		case output.Get(m.Key) != nil, input == nil && output != nil:
			output = output.With(m.Key, m.Value)
		default:
			input = input.With(m.Key, m.Value)
		}
	}
	if c.chains == nil {
		c.chains = map[chainKey]*chain{}
	}
	c.chains[key] = &chain{input: input, seen: output, used: output, detached: map[string]bool{}}
	return c.chains[key]
}

// Launch gives a hook the output as the earlier ones left it.
func (c *Calls) Launch(o hooks.Occurrence, run *hooks.Run) hooks.Launch {
	shared := c.chainOf(nameOf(run), o)
	call := &hooks.PluginCall{Input: shared.input, Output: shared.seen, Unawaited: run.Function == eventHook}
	event := shared.input.Get("event")
	if event.Get("type").Str() == sessionIdle || event.Get("properties", "status", "type").Str() == "idle" {
		call.Grace = idleGrace
	}
	return hooks.Launch{InOrder: true, PluginCall: call}
}

func nameOf(run *hooks.Run) string { return cmp.Or(run.Function, run.Event) }

// heldKeys are the parts of an output that OpenCode keeps its own reference to, and does not read back.
var heldKeys = []string{"args", "message", "parts", "messages", "system"}

// takeIn updates the chain with what a hook left. It returns the keys that it changed to no effect.
func (s *chain) takeIn(call *hooks.PluginCall) (lost []string) {
	for _, m := range call.After.Fields() {
		value, held := m.Value, slices.Contains(heldKeys, m.Key)
		if replaced := call.Replaced.Get(m.Key); held && replaced != nil {
			value = replaced
		}
		if !s.detached[m.Key] {
			s.used = s.used.With(m.Key, value)
		}
		if same := m.Value.JSON(); same != s.seen.Get(m.Key).JSON() && same != s.used.Get(m.Key).JSON() {
			lost = append(lost, m.Key)
		}
		s.detached[m.Key] = s.detached[m.Key] || value != m.Value
	}
	s.seen = cmp.Or(call.After, s.seen)
	return lost
}

// texts lists the text that the model would read in an output: that of its parts, or its lists of strings.
func texts(output *doc.Node) (all []string) {
	parts := output.Get("parts").Elements()
	for _, message := range output.Get("messages").Elements() {
		parts = slices.Concat(parts, message.Get("parts").Elements())
	}
	for _, part := range parts {
		all = append(all, part.Get("text").Str())
	}
	for _, text := range output.Get("system").Strings() {
		all = append(all, strings.TrimSpace(strings.Replace(text, systemPrompt, "", 1)))
	}
	all = slices.Concat(all, output.Get("context").Strings(), []string{output.Get("prompt").Str()})
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

// added lists the texts of an output that were not there before.
func added(before, after *doc.Node) []string {
	old := texts(before)
	return slices.DeleteFunc(texts(after), func(text string) bool { return slices.Contains(old, text) })
}
