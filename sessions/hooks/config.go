package hooks

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
)

// Config is what an agent makes of its files.
type Config struct {
	Hooks   []Hook    `json:"hooks"`
	Dropped []Dropped `json:"dropped"`
	Servers []Server  `json:"servers"`
	// Unexamined is what the agent would load, and hooklab cannot.
	Unexamined []Unexamined `json:"-"`
	// Fatal, if set, says why the agent refuses to start.
	Fatal string `json:"-"`

	// Modules are the TypeScript and JavaScript plugins. Their Hooks are as far as reading can tell, until they have run.
	Modules []Module `json:"-"`

	// These come from the same files, in an agent that has them.
	Permissions Permissions       `json:"-"`
	Env         map[string]string `json:"-"`
	Skills      []Skill           `json:"-"`
	Subagents   []string          `json:"-"` // the types that files define
	// Plugins are the folders of the plugins that the agent reads, whether or not they have hooks.
	Plugins []string `json:"-"`
}

// Skill is instructions that the model or the user can call up by name. Its file may have hooks.
type Skill struct {
	Name, Alias string
	Place
}

// Permissions are the rules of an agent's own check, as they are written.
type Permissions struct {
	Allow     map[string][]string // by scope
	Ask, Deny []string
}

// Place is a line in a configuration file. The file is relative to the project if it lies there.
type Place struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Scope string `json:"scope"` // the layer, in the agent's own word
}

// At is another line of the same file.
func (p Place) At(line int) Place {
	p.Line = line
	return p
}

// Hook is one handler that loaded.
type Hook struct {
	Event   string   `json:"event"`
	Matcher string   `json:"matcher"`
	Command string   `json:"command"` // or the prompt or URL of another type
	Args    []string `json:"args,omitempty"`
	Type    string   `json:"type"`
	Place
	Timeout float64 `json:"timeout,omitempty"` // in seconds, whatever the file's unit; zero means the agent's default
	Async   bool    `json:"async,omitempty"`
	// These name the plugin that it came with, and the skill or subagent whose front matter holds it.
	PluginID string `json:"plugin,omitempty"`
	Skill    string `json:"skill,omitempty"`
	Subagent string `json:"subagent,omitempty"`

	// Export and Function are a plugin's factory, and the name of this hook in what that returns.
	Export   string `json:"export,omitempty"`
	Function string `json:"function,omitempty"`
	// Unapproved, if set, says why the agent will not run it until the user has reviewed it.
	Unapproved string `json:"unapproved,omitempty"`

	// Dir is the folder it runs in, where its source decides that.
	Dir string `json:"-"`
	// Plugin is the folder of the plugin or skill that it came with, if any.
	Plugin string `json:"-"`
	// Entry and Group are the handler and its matcher group as written, for the keys that one agent has.
	Entry *doc.Node `json:"-"`
	Group *doc.Node `json:"-"`
}

// The types of a hook that is a process, and of one that is a question to a model.
const (
	CommandType = "command"
	PromptType  = "prompt"
)

// AsksModel reports whether a model gives the hook's answer, with tools or without.
func (h Hook) AsksModel() bool { return h.Type == PromptType || h.Type == "agent" }

// Text is the command with its arguments.
func (h Hook) Text() string { return strings.Join(append([]string{h.Command}, h.Args...), " ") }

// CommandNode is the value in the hook's entry that has its command.
func (h Hook) CommandNode() *doc.Node {
	for _, key := range []string{"bash", "exec"} {
		if node := h.Entry.Get(key); node != nil && node.Str() == h.Command {
			return node
		}
	}
	return h.Entry.Get("command")
}

// Limit is the hook's timeout, or the agent's default.
func (h Hook) Limit(standard time.Duration) time.Duration {
	if h.Timeout <= 0 {
		return standard
	}
	const year = 365 * 24 * 60 * 60 // keeps a wild figure from overflowing
	return time.Duration(min(h.Timeout, year) * float64(time.Second))
}

// Fault is the kind of reason for which something did not load.
type Fault string

// The faults.
const (
	BadSyntax    Fault = "bad-syntax"
	BadShape     Fault = "bad-shape"
	WrongPlace   Fault = "wrong-place"
	UnknownEvent Fault = "unknown-event"
	Disabled     Fault = "disabled"
	Shadowed     Fault = "shadowed"
	Untrusted    Fault = "untrusted" // it is sound, and waits for a step that each user takes once
	BadImport    Fault = "bad-import"
	BadExport    Fault = "bad-export"
	FailedToLoad Fault = "failed-to-load"
)

// Faults are all of them.
var Faults = []Fault{BadSyntax, BadShape, WrongPlace, UnknownEvent, Disabled, Shadowed, Untrusted, BadImport, BadExport, FailedToLoad}

// Dropped is a file or entry that the agent passes over, mostly in silence.
type Dropped struct {
	Place
	Fault  Fault  `json:"fault"`
	Reason string `json:"reason"`
	Fix    string `json:"fix"`
	Basis  Basis  `json:"basis"`
}

// Server is an MCP server that loaded. One with no command is remote, and is not started.
type Server struct {
	Name    string   `json:"name"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	Place
	Env     map[string]string `json:"-"`
	EnvFile string            `json:"-"`
	Entry   *doc.Node         `json:"-"` // as it is written, with the keys that only one agent has
}

// RewriteCommand returns the server with its command and arguments passed through change.
func (s Server) RewriteCommand(change func(string) string) Server {
	s.Command, s.Args = change(s.Command), slices.Clone(s.Args)
	for i, arg := range s.Args {
		s.Args[i] = change(arg)
	}
	return s
}

// RewriteEnv returns the server with the values of its variables passed through change.
func (s Server) RewriteEnv(change func(string) string) Server {
	env := make(map[string]string, len(s.Env))
	for name, value := range s.Env {
		env[name] = change(value)
	}
	s.Env = env
	return s
}

// Drop records something that did not load.
func (c *Config) Drop(at Place, fault Fault, basis Basis, reason, fix string) {
	c.Dropped = append(c.Dropped, Dropped{at, fault, reason, fix, basis})
}

// Mistake is something in a file that has the wrong shape. Its reason is part of a sentence.
type Mistake struct {
	Line        int
	Reason, Fix string
}

// What a mistake usually costs, to begin a sentence.
const (
	EntrySkipped = "This entry is skipped"
	FileSkipped  = "The whole file is skipped"
)

// DropMistakes records the mistakes in a file, and what each costs.
func (c *Config) DropMistakes(file Place, basis Basis, cost string, mistakes ...Mistake) {
	for _, m := range mistakes {
		c.Drop(file.At(m.Line), BadShape, basis, cost+": "+m.Reason+".", m.Fix)
	}
}

// DropUnwrapped records the events at the top of a file, in which they belong under "hooks".
func (c *Config) DropUnwrapped(file File, p Profile) {
	for _, m := range file.Root.Fields() {
		if _, isEvent := p.Event(m.Key); isEvent {
			c.Drop(file.At(m.Line), BadShape, p.Basis, m.Key+" does nothing at the top level of the file.", `Put it inside "hooks": {…}.`)
		}
	}
}

// TurnOff removes the hooks but for those of some scopes. If that is any, it records the setting that does so.
// The reason has a %d for their number.
func (c *Config) TurnOff(setting Place, basis Basis, reason, fix string, spared ...string) {
	before := len(c.Hooks)
	if c.Hooks = slices.DeleteFunc(c.Hooks, func(h Hook) bool { return !slices.Contains(spared, h.Scope) }); len(c.Hooks) < before {
		c.Drop(setting, Disabled, basis, fmt.Sprintf(reason, before-len(c.Hooks)), fix)
	}
}

// DropUnknown records an event that the agent does not have.
func (c *Config) DropUnknown(at Place, p Profile, event string) {
	fix := "Use one of the agent's events: " + strings.Join(p.EventNames(), ", ") + "."
	if name := doc.Closest(event, p.EventNames()); name != "" {
		fix = "Rename it " + name + "."
	}
	c.Drop(at, UnknownEvent, p.Basis, p.Name+" has no event "+event+", so these hooks are skipped.", fix)
}

// AddServers loads the servers in an mcpServers object. An earlier server keeps its name.
func (c *Config) AddServers(at Place, servers *doc.Node) {
	for _, m := range servers.Fields() {
		if _, taken := c.Server(m.Key); taken || m.Value.Get("disabled").True() {
			continue
		}
		server := Server{Name: m.Key, Place: at.At(m.Line), Entry: m.Value}
		server.Env, server.EnvFile = m.Value.Get("env").Texts(), m.Value.Get("envFile").Str()
		if kind := m.Value.Get("type").Str(); kind == "" || kind == "stdio" {
			server.Command, server.Args = m.Value.Get("command").Str(), m.Value.Get("args").Strings()
		}
		c.Servers = append(c.Servers, server)
	}
}

// ReplaceServers is AddServers for an agent in which a later server takes the place of an earlier one of its name.
func (c *Config) ReplaceServers(at Place, servers *doc.Node) {
	c.Servers = slices.DeleteFunc(c.Servers, func(s Server) bool { return servers.Get(s.Name) != nil })
	c.AddServers(at, servers)
}

// Server finds a server by name.
func (c *Config) Server(name string) (Server, bool) {
	return find(c.Servers, func(s Server) bool { return s.Name == name })
}
