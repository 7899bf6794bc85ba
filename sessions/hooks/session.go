package hooks

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"

	"github.com/google/uuid"
)

// Session is the state of a conversation. The engine keeps it up to date, and the agent's rules read it.
type Session struct {
	Agent   Agent
	Site    workspace.Site
	Options Options
	Config  Config
	Env     proc.Env // the agent's own
	Dir     string   // the folder that the agent started in
	Cwd     string   // the folder that its shell is in

	FirstPrompt string

	ID    uuid.UUID
	Began time.Time
	// How many of each there have been so far. During a call, Calls is that call's number, whatever has begun since.
	Prompts, Calls, Messages, Compactions int
	SentBack                              int // how often hooks have sent the model back since the last prompt

	// Subagent is the one whose turn it is, from its start to its last stop. It is nil in the model's own turns.
	Subagent *ActiveSubagent

	Lookups
}

// ActiveSubagent is a subagent at work.
type ActiveSubagent struct {
	Type   string // empty for the one that writes a compaction's summary
	Number int    // among the session's subagents, from 1
}

// Lookups are what an agent cannot learn by reading files, and so asks the engine.
type Lookups interface {
	// ServerTools lists the tools of an MCP server.
	ServerTools(server Server) ([]string, error)
	// ToolHints is what a server's tool says of itself, such as readOnlyHint.
	ToolHints(server Server, tool string) *doc.Node
	// Tracked reports whether git tracks a file.
	Tracked(path string) bool
	// Ignored reports whether the project's .gitignore files, or the agent's own file of that form, cover a path.
	Ignored(path, ignoreFile string) bool
	// TempFile names a file in a folder that lasts as long as the session.
	TempFile(name string) string
}

// UUID is an id within the session. The same parts give the same id.
func (s *Session) UUID(parts ...any) string {
	return uuid.NewSHA1(s.ID, fmt.Appendln(nil, parts...)).String()
}

// Served finds the server that an MCP tool's name begins with, and asks it for its own name for that tool.
// That is "" if it offers none, or if there is no such server.
func (s *Session) Served(name string) (_ Server, tool string, err error) {
	p := s.Agent.Profile()
	server, _, found := p.ServerOf(name, s.Config.Servers)
	if !found {
		return server, "", nil
	}
	offered, err := s.ServerTools(server)
	tool, _ = find(offered, func(own string) bool { return p.MCPName(server.Name, own) == name })
	return server, tool, err
}

// Stage is a point in a conversation at which an agent may raise events. Stages can be joined with |.
type Stage uint32

// The stages, in the order of a session.
const (
	Start         Stage = 1 << iota
	Prompt              // the user has typed, and the model has not been called
	Thought             // the model has thought aloud
	Requested           // the model has asked for tools, and no call has been looked at
	BeforeCall          // the model has called a tool
	Approval            // the user is about to be asked
	BeforeJob           // the call is permitted, and its input is sound
	SubagentStart       // within the job of a delegation
	SubagentStop        // likewise, and again whenever a hook sends the subagent back
	AfterJob            // the tool has run, well or not
	Moved               // a command has ended in another folder
	CallSucceeded       // one of these three ends each valid call
	CallFailed          //
	CallRefused         //
	AfterBatch          // the model is about to read the results of its calls
	BeforeCompact       // a hook may prevent it
	Summarised          // a subagent has written the summary, in an agent that uses one
	AfterCompact        //
	Reply               // the model has said its last words
	Stop                // a hook may send it back
	End
)

// Occurrence is one raising of an event, in no agent's own words. Each stage fills in the fields that it has.
type Occurrence struct {
	Stage Stage
	EventSpec

	Text     string // the prompt, the thought, or the last words of the model or of a subagent
	Trigger  string // of a compaction, auto or manual; or Clear, at an End or a Start
	SentBack int    // how often hooks have sent back the model since the last prompt, or else this subagent

	Given  Call // as the model made it
	Call   Call // as it stands now
	Job    Job
	Result Result
	Report Report
	// Batch has each call of the turn, after the batch. The fields above are then the last one's.
	Batch []BatchCall

	// These are set once the payload is made. With `fire`, it is the user's and may differ from the fields above.
	Payload *doc.Node
	Event   *Event
}

// Clear is the trigger when the user wipes the conversation, which ends one session and starts another.
const Clear = "clear"

// BatchCall is one of the calls of a turn, once it is over.
type BatchCall struct {
	Call
	Number int // as Session.Calls was
	Report Report
}

// StateDir is where a session keeps what the agent would keep in dir, such as its transcript. That is dir itself
// only in a scratch home, or if the script names it: nothing is written among the user's own sessions.
func (s *Session) StateDir(dir string) string {
	if s.Site.Home != os.Getenv("HOME") || slices.Contains(slices.Collect(maps.Values(s.Options.Env)), dir) {
		return dir
	}
	return s.TempFile(filepath.Base(dir))
}

// Source is why a session starts, in the word that agents share.
func (o Occurrence) Source() string {
	if o.Stage == AfterCompact {
		return "compact"
	}
	if o.Trigger == Clear {
		return Clear
	}
	return "startup"
}

// Timestamp is a time as JavaScript writes it.
func Timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// Millis is a duration in milliseconds, to the microsecond.
func Millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
