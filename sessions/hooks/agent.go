// Package hooks has the types that the engine and all agents share, and the rules that most agents have in common.
package hooks

import (
	"hooklab/sessions/doc"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// Agent is one coding agent, as tables and functions. It starts no process and runs no tool: the engine does.
type Agent interface {
	Profile() Profile
	// Load reads the hooks and MCP servers of an agent that starts in dir with some options.
	Load(site workspace.Site, dir string, options Options) Config
	// Matches reports whether a matcher accepts a subject, such as a tool's name.
	Matches(matcher, subject string) bool
	// Call turns an action into the agent's own tool call.
	Call(action Action) Call
	// Wire writes a project's configuration file for some scripts. Content that is a string is the file's text.
	Wire(wirings []Wiring) (path string, content *doc.Node)
	// Rules gives the agent's rules for one session.
	Rules(session *Session) Rules
}

// Aliased is an agent whose payload keys, tool names or matching depend on the name by which a hook calls its event.
type Aliased interface {
	// At is the agent as the hooks of one event see it.
	At(event string) Agent
}

// AgentAt is an agent as the hooks of one event see it. It is for reading hooks and payloads, not for playing sessions.
func AgentAt(agent Agent, event string) Agent {
	if aliased, ok := agent.(Aliased); ok {
		return aliased.At(event)
	}
	return agent
}

// Approver is an Agent that runs a hook only once the user has approved it.
type Approver interface {
	// Approve gives a file of the user's as it would be had they trusted the project and approved its hooks as they are now.
	Approve(site workspace.Site) (path, content string, err error)
}

// Rules answer the questions that the engine asks in a session. Embed Defaults, which leaves only Payload,
// Launch, Decode and Tell to write.
type Rules interface {
	EventRules
	CallRules
}

// EventRules are asked in this order whenever the session reaches a stage.
type EventRules interface {
	// Events lists what the occurrence's stage raises.
	Events(o Occurrence, out *Outcome) []EventSpec
	// Reload chooses between the session's configuration and the one that is on disk now.
	Reload(now Config, out *Outcome) Config
	// Payload is what an event's hooks are sent.
	Payload(o Occurrence) *doc.Node
	// Skip says why a hook does not fire, or is "". Those ahead of it that do fire are in due.
	Skip(o Occurrence, run *Run, due []*Run) string
	// Launch says how a hook is started.
	Launch(o Occurrence, run *Run) Launch
	// Decode says what one hook's output means, and explains the run as if it were the only one.
	Decode(o Occurrence, run *Run) Answer
	// Combine applies an event's answers, which are in the order of the configuration, to the outcome.
	Combine(o Occurrence, answers []Answer, out *Outcome) Decision
	// Late applies the answer of a background hook, at the model's next turn after it has ended.
	Late(o Occurrence, run *Run, out *Outcome)
}

// CallRules are asked in this order for each tool call.
type CallRules interface {
	// Delegation is the call by which the model hands a task to a subagent.
	Delegation(task Subagent) Call
	// Receive does what the agent does to the model's call before any hook sees it.
	Receive(call Call) Call
	// Validate reports whether a call goes on to its hooks. If not, it tells the model why.
	Validate(call Call, out *Outcome) bool
	// Permit is the agent's own permission check, once the hooks have decided. It refuses the call,
	// returns a question for the user, or does neither. It is asked again if an Approval hook allows the call.
	Permit(o Occurrence, d Decision, out *Outcome) *Question
	// Job says what carrying out a call takes.
	Job(call Call) Job
	// ResolveServer fills in the variables of an MCP server's entry, before it starts.
	ResolveServer(server Server) (Server, error)
	// Tell words a job's result.
	Tell(o Occurrence) Report
	// EndCall adds the agent's last words on a call, whether or not it ran.
	EndCall(o Occurrence, out *Outcome)
}

// Transcriber is implemented by the Rules of an agent that keeps a transcript which hooks can read.
type Transcriber interface {
	// TranscriptPath is where the next line goes.
	TranscriptPath() string
	// Transcribe is the line for an occurrence at one of the stages Prompt, BeforeCall, AfterBatch and Reply,
	// or for a Stop at which the model was sent back.
	Transcribe(o Occurrence) *doc.Node
}

// Overlapper is implemented by the Rules of an agent that runs some calls of one turn together.
type Overlapper interface {
	// Overlaps reports whether a call runs beside its neighbours of the same kind. Any other waits its turn.
	Overlaps(call Call) bool
}

// Returner is implemented by the Rules of an agent whose subagents end by calling a tool, which hooks see.
type Returner interface {
	// Return is the call by which the subagent at work gives its result. If it fails, the subagent is sent back.
	Return(result string) Call
}

// Launch is how the agent starts one hook. Stdin is the event's payload, unless it is set.
type Launch struct {
	proc.Spec
	// InOrder makes all of the event's hooks run one after another. Each sees the call as the earlier ones left it.
	InOrder bool
	// MakeExecutable is a file that the agent gives its execute bits first, if it is there.
	MakeExecutable string
	// NewDir is a folder that the agent makes for the hook, if it is not there yet.
	NewDir string
	// Refused, if set, says why the agent does not start the process. It counts as an exit 1.
	Refused string
	// Headers go with the request of an http hook.
	Headers map[string]string
	// PluginCall has the arguments for a plugin's hook. The handler adds what came of the call.
	PluginCall *PluginCall
}

// Actor is what a script drives: the engine, or a real program. Each method raises the
// events that the agent would, and does what their hooks allow.
type Actor interface {
	Open() Outcome
	Prompt(text string) Outcome
	Think(text string) Outcome
	Use(call Call) Outcome
	// UseAll makes several calls in one turn of the model's, and tells ended of each that is over. It has no
	// outcome for calls that were never looked at, which are the last.
	UseAll(calls []Call, ended func(index int)) []Outcome
	// Delegate calls work if the subagent starts. Until that returns, the actor's moves are the subagent's.
	// If they have not ended its turn, the subagent then says the task's result.
	Delegate(task Subagent, work func()) Outcome
	Compact(trigger string) Outcome
	// Stop is the model saying its last words. A hook may send it back.
	Stop(text string) Outcome
	Close() Outcome
}

// What the scripted model does where its script is silent.
const (
	DefaultPrompt = "Do the task."
	DefaultSay    = "Done."
)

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
