package hooks

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/shell"
)

// Basis says how a rule is known.
type Basis string

// The bases, firmest first.
const (
	Observed   Basis = "observed"
	Documented Basis = "documented"
	Assumed    Basis = "assumed"
)

// Moment is the place of an event in a session, in no agent's own words.
type Moment string

// The moments that every agent has. Any other event is an Aside.
const (
	AtStart    Moment = "start"
	AtPrompt   Moment = "prompt"
	BeforeTool Moment = "before"
	AfterTool  Moment = "after"
	AtStop     Moment = "stop"
	AtEnd      Moment = "end"
	Aside      Moment = "aside"
)

// ToolKind is what a tool does, in no agent's own words.
type ToolKind string

// The kinds of tool.
const (
	ShellTool  ToolKind = "shell"
	ReadTool   ToolKind = "read"
	WriteTool  ToolKind = "write"
	EditTool   ToolKind = "edit"
	DeleteTool ToolKind = "delete"
	PatchTool  ToolKind = "patch"
	OtherTool  ToolKind = "other"
)

// Profile is the plain facts about an agent.
type Profile struct {
	ID, Name   string
	Version    string // what the rules were checked against
	Basis      Basis
	Folder     string         // its folder in a project
	Markers    []string       // files that show a project uses it, or patterns of them
	ProjectVar string         // the variable that holds the project's path, if there is one
	PluginVar  string         // the same for the folder of a hook's plugin
	MCPFormat  string         // a tool's name, from its server's and its own
	NotInMCP   *regexp.Regexp // the characters of that name which become _, if any do
	LineEnd    string         // what follows the JSON on stdin
	Keys       PayloadKeys
	Events     []EventSpec // those of one stage are raised in this order
	Tools      []Tool
	// PluginHooks gives the event at which each hook of a TypeScript plugin is called. It is nil if there are none.
	PluginHooks map[string]string
	PluginsOnly bool // it has no other kind of hook
	// ModelTools are tools as the model calls them, where hooks see another name or other keys.
	ModelTools []Tool

	SubagentTool, SubagentType string // the tool that delegates, and the type of subagent that it starts by default

	// What the user types to wipe or compact the conversation, where hooklab knows what that raises.
	ClearCommand, CompactCommand string

	StaysPut                bool // it works in the folder that it was started in, and cannot move
	LoadsOnce               bool // it keeps the hooks that it found at the start
	PromptsSubagents        bool // a subagent's task, and what sends it back, raise the Prompt stage
	SharesFolder            bool // its folder is in projects that do not use it, too
	ReadsFirst              bool // a write begins with the event for a read of that file
	SendsBackAsPrompt       bool // the reason of a Stop hook's refusal is a new prompt, and raises that stage
	SubagentHooksTellParent bool // what hooks say at a subagent's start and stop is for its caller
}

// PayloadKeys are where a payload has its event's name, and a call's tool and input.
type PayloadKeys struct{ Event, Tool, Input string }

// SnakeCaseKeys are Claude Code's keys, which most agents have taken over.
var SnakeCaseKeys = PayloadKeys{Event: "hook_event_name", Tool: "tool_name", Input: "tool_input"}

// EventSpec describes one event.
type EventSpec struct {
	Name    string
	Moment  Moment
	On      Stage  // where a session raises it; zero if it can only be fired
	Basis   Basis  // of its rules, if that is not the profile's
	Subject string // the payload key that a matcher is tested against; "" if it is ignored
	Blocks  bool   // a hook can stop what was about to happen
	// Word, if set, is what a matcher is tested against, whatever the payload holds.
	Word string
	// Only is set for an event about one kind of tool, whose input is then at the top of the payload.
	Only ToolKind
	// AliasOf is set for a second name of an event. The hooks of both names run as one list, in the order
	// of the configuration, and each name has a payload of its own.
	AliasOf string
}

// OnTool reports whether the event is about one tool call.
func (e EventSpec) OnTool() bool { return e.Moment == BeforeTool || e.Moment == AfterTool }

// Tool describes one tool, and the keys of its input that hold each part of an action.
type Tool struct {
	Name                             string
	Kind                             ToolKind
	Command, Path, Content, Old, New string
	Needs                            []string // the further keys that a call must have
}

// Required lists every key that a call must have, in the order in which agents check them.
func (t Tool) Required() []string {
	keys := slices.Concat([]string{t.Command, t.Path}, t.Needs, []string{t.Content, t.Old, t.New})
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// Title is the agent's name and version.
func (p Profile) Title() string { return strings.TrimSpace(p.Name + " " + p.Version) }

// ProjectFolder is how a hook's command names the project.
func (p Profile) ProjectFolder() string {
	return "$" + cmp.Or(p.ProjectVar, "(git rev-parse --show-toplevel 2>/dev/null || pwd)")
}

// Event finds an event by its exact name.
func (p Profile) Event(name string) (EventSpec, bool) {
	return find(p.Events, func(e EventSpec) bool { return e.Name == name })
}

// EventsOn lists the events of a stage, less those about another kind of tool than the call's.
func (p Profile) EventsOn(stage Stage, call Call) (events []EventSpec) {
	tool, builtIn := p.Tool(call.Tool)
	for _, e := range p.Events {
		about := e.Only == "" || e.Only == OtherTool && !builtIn || e.Only != OtherTool && e.Only == tool.Kind
		if e.On&stage != 0 && about && e.AliasOf == "" {
			e.Basis = cmp.Or(e.Basis, p.Basis)
			events = append(events, e)
		}
	}
	return events
}

// Aliases lists an event under each of its names.
func (p Profile) Aliases(event EventSpec) []EventSpec {
	main := cmp.Or(event.AliasOf, event.Name)
	return slices.DeleteFunc(slices.Clone(p.Events), func(e EventSpec) bool { return cmp.Or(e.AliasOf, e.Name) != main })
}

// EventAt is the main event of a moment.
func (p Profile) EventAt(moment Moment) EventSpec {
	event, _ := find(p.Events, func(e EventSpec) bool { return e.Moment == moment })
	return event
}

// EventNames lists the events.
func (p Profile) EventNames() []string {
	var names []string
	for _, e := range p.Events {
		names = append(names, e.Name)
	}
	return names
}

// Tool finds a tool by its exact name.
func (p Profile) Tool(name string) (Tool, bool) {
	return find(slices.Concat(p.Tools, p.ModelTools), func(t Tool) bool { return t.Name == name })
}

// Has reports whether the agent has a kind of tool.
func (p Profile) Has(kind ToolKind) bool { return p.ToolNames(kind) != nil }

// ToolNames lists the tools of some kinds, or all of them.
func (p Profile) ToolNames(kinds ...ToolKind) []string {
	var names []string
	for _, t := range p.Tools {
		if (len(kinds) == 0 || slices.Contains(kinds, t.Kind)) && !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names
}

// Call turns an action into a call of the first tool of its kind. With none, a file is read or deleted by the
// shell, and changed by a patch.
func (p Profile) Call(a Action) Call {
	tool, has := find(p.Tools, func(t Tool) bool { return t.Kind == a.Kind() })
	switch byPatch := p.Has(PatchTool) && !p.Has(WriteTool); {
	case !has && byPatch && a.AsPatch() != "":
		return p.Call(Action{Patch: a.AsPatch()})
	case !has && a.Read != "":
		return p.Call(Action{Shell: "cat " + shell.Quote(a.Read)})
	case !has && a.Delete != "":
		return p.Call(Action{Shell: "rm " + shell.Quote(a.Delete)})
	case a.Delete != "":
		return Call{Tool: tool.Name, Input: doc.Object(tool.Path, a.Delete)}
	case a.Patch != "":
		return Call{Tool: cmp.Or(tool.Name, "apply_patch"), Input: doc.Object(cmp.Or(tool.Content, "input"), a.Patch)}
	case a.Shell != "":
		return Call{Tool: tool.Name, Input: doc.Object(tool.Command, a.Shell)}
	case a.Read != "":
		return Call{Tool: tool.Name, Input: doc.Object(tool.Path, a.Read)}
	case a.Write != nil:
		return Call{Tool: tool.Name, Input: doc.Object(tool.Path, a.Write.Path, tool.Content, a.Write.Content)}
	case a.Edit != nil:
		return Call{Tool: tool.Name, Input: doc.Object(tool.Path, a.Edit.Path, tool.Old, a.Edit.Old, tool.New, a.Edit.New)}
	case a.MCP != nil:
		return Call{Tool: fmt.Sprintf(p.MCPFormat, a.MCP.Server, a.MCP.Tool), Input: doc.Object().Merge(a.MCP.Input)}
	}
	return Call{Tool: a.Tool, Input: doc.Object().Merge(a.Input)}
}

// Action is the reverse of Call. A call with no neutral form stays raw.
func (p Profile) Action(c Call) Action {
	tool, _ := p.toolOf(c)
	text := func(key string) string { return c.Input.Get(key).Str() }
	switch {
	case c.Server != "":
		return Action{MCP: &MCP{c.Server, strings.TrimPrefix(c.Tool, fmt.Sprintf(p.MCPFormat, c.Server, "")), c.Input}}
	case tool.Kind == ShellTool && text(tool.Command) != "":
		return Action{Shell: text(tool.Command)}
	case tool.Kind == PatchTool && text(tool.Content) != "":
		return Action{Patch: text(tool.Content)}
	case text(tool.Path) == "":
	case tool.Kind == DeleteTool:
		return Action{Delete: text(tool.Path)}
	case tool.Kind == ReadTool:
		return Action{Read: text(tool.Path)}
	case tool.Kind == WriteTool:
		return Action{Write: &Write{text(tool.Path), text(tool.Content)}}
	case tool.Kind == EditTool:
		return Action{Edit: &Edit{text(tool.Path), text(tool.Old), text(tool.New)}}
	}
	return Action{Tool: c.Tool, Input: c.Input}
}

// toolOf finds a call's tool. One name can stand for two kinds of tool, which their inputs tell apart.
func (p Profile) toolOf(c Call) (Tool, bool) {
	lacks := func(key string) bool { return c.Input.Get(key) == nil }
	fits := func(t Tool) bool { return t.Name == c.Tool && !slices.ContainsFunc(t.Required(), lacks) }
	if tool, ok := find(slices.Concat(p.Tools, p.ModelTools), fits); ok {
		return tool, true
	}
	return p.Tool(c.Tool)
}

// MCPName is the name by which hooks and the model know a server's tool.
func (p Profile) MCPName(server, tool string) string {
	name := fmt.Sprintf(p.MCPFormat, server, tool)
	if p.NotInMCP == nil {
		return name
	}
	return p.NotInMCP.ReplaceAllString(name, "_")
}

// ServerOf splits the name of an MCP tool into its server and the rest.
func (p Profile) ServerOf(name string, servers []Server) (server Server, tool string, ok bool) {
	for _, server := range servers {
		if tool, ok := strings.CutPrefix(name, p.MCPName(server.Name, "")); ok {
			return server, tool, true
		}
	}
	return server, "", false
}

func find[T any](all []T, match func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(all, match); i >= 0 {
		return all[i], true
	}
	return found, false
}
