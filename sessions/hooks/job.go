package hooks

import (
	"errors"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// JobKind is the kind of work that a tool does.
type JobKind int

// The kinds of job, and the fields that each uses.
const (
	NotModelled JobKind = iota
	RunCommand          // Text, Dir, Env, Preludes, Timeout, ShellName, FollowCd
	ReadFile            // Path
	WriteFile           // Path, Text
	EditFile            // Path, Old, Text, All
	DeleteFile          // Path
	ApplyPatch          // Dir, Text
	Search              // Dir, Globs, Excluded, and Text as a regular expression if Grep is set
	CallServer          // Server, Tool, Input
	RunSubagent         // Text is its report
	Respond             // Text is the result, and nothing is done
)

// Job is the work behind a tool call, in no agent's own words.
type Job struct {
	Kind JobKind
	// Err, if set, fails the call with nothing done.
	Err error

	Text, Old       string
	Dir, Path       string // absolute
	All, Grep       bool
	Globs, Excluded []string

	Env       proc.Env
	Preludes  []string // files of shell code to run first, in the same shell
	Timeout   time.Duration
	ShellName string // what bash calls itself in its errors
	FollowCd  bool

	Server Server
	Tool   string
	Input  *doc.Node
}

// MissingKeysError says that a call lacks keys which its tool requires.
type MissingKeysError struct {
	Tool string
	Keys []string
}

func (e MissingKeysError) Error() string { return e.Tool + " needs the parameter " + e.Keys[0] }

// JobFor is the job of a call as far as the table of tools tells it. A tool that is not there is a server's.
func (p Profile) JobFor(call Call, dir string) Job {
	tool, known := p.toolOf(call)
	text := func(key string) string { return call.Input.Get(key).Str() }
	job := Job{Dir: dir, Path: workspace.Abs(dir, text(tool.Path)), Input: call.Input}
	switch tool.Kind {
	case ShellTool:
		job.Kind, job.Text = RunCommand, text(tool.Command)
	case ReadTool:
		job.Kind = ReadFile
	case WriteTool:
		job.Kind, job.Text = WriteFile, text(tool.Content)
	case EditTool:
		job.Kind, job.Old, job.Text = EditFile, text(tool.Old), text(tool.New)
	case DeleteTool:
		job.Kind = DeleteFile
	case PatchTool:
		job.Kind, job.Text = ApplyPatch, text(tool.Content)
	default:
		if !known {
			job.Kind = CallServer
		}
	}
	return job
}

// Result is what came of a job.
type Result struct {
	Err     error       // why it failed. A command's exit status is no error.
	Text    string      // a command's output, a file's text, or what a server or a subagent said
	Process proc.Result // of a command
	Dir     string      // where a command ended, if the job follows cd
	Changes []FileChange
	Found   []string  // by a search, relative to its folder
	MCP     *doc.Node // a server's whole result, if it gave one
	Took    time.Duration
}

// The errors of a subagent that a hook ended before it could report.
var (
	ErrSubagentHalted      = errors.New("a hook halted the subagent")
	ErrSubagentInterrupted = errors.New("a hook interrupted the subagent")
)

// Operation is what is done to a file.
type Operation string

// The operations.
const (
	Create Operation = "create"
	Update Operation = "update"
	Delete Operation = "delete"
)

// FileChange is what a job did to one file.
type FileChange struct {
	Operation     Operation
	Path, MoveTo  string
	Before, After string
}

// Report is a result in the agent's own words.
type Report struct {
	Told     string // to the model
	Failed   bool
	Response *doc.Node // for the payload of a later event
	Cwd      string    // where the shell is now, if it has moved
}
