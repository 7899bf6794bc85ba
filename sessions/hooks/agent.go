// Package hooks is what all agents share: the shape of a hook, a call and an
// outcome, and the running of hook processes.
package hooks

import (
	"context"

	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

// Agent is one coding agent's rules. No code outside its package asks which agent it is.
type Agent interface {
	Profile() Profile
	// Load reads the hooks and MCP servers of an agent that starts in dir.
	Load(site workspace.Site, dir string) Config
	// Matches reports whether a matcher accepts a subject, such as a tool's name.
	Matches(matcher, subject string) bool
	// Call turns an action into the agent's own tool call.
	Call(action Action) Call
	// Wire writes a project's configuration file for some scripts.
	Wire(wirings []Wiring) (path string, content *doc.Node)
	Start(host *Host) Conversation
}

// Actor is what a script drives. Each method raises the events that the real
// agent would, and does what their hooks allow.
type Actor interface {
	Open(ctx context.Context) Outcome
	Prompt(ctx context.Context, text string) Outcome
	Think(ctx context.Context, text string) Outcome
	Use(ctx context.Context, call Call) Outcome
	Delegate(ctx context.Context, task Subagent) Outcome
	Compact(ctx context.Context, trigger string) Outcome
	// Stop is the model saying its last words. A hook may send it back.
	Stop(ctx context.Context, text string) Outcome
	Close(ctx context.Context) Outcome
}

// Conversation is one session with an agent.
type Conversation interface {
	Actor

	// Sample is a payload that the agent could send for an event. Only tool events use the call.
	Sample(event string, call Call) *doc.Node
	// Send raises one event with this very input, which need not be JSON, and runs no tool.
	// The call stands in for what the input does not say.
	Send(ctx context.Context, event, stdin string, call Call) Outcome
}

// Wiring attaches a project's script to a moment in any agent's terms.
type Wiring struct {
	Moment Moment     `doc:"on"`
	Tools  []ToolKind `doc:"tools"`
	Script string     `doc:"script"` // relative to the project
}

// Subagent is a task that the model hands on.
type Subagent struct {
	Type   string `doc:"type"`
	Task   string `doc:"task"`
	Result string `doc:"result"`
}

// ShorthandKey lets a task be written as plain text.
func (*Subagent) ShorthandKey() string { return "task" }
