// Package coverage watches a hook's process run, and reports which lines of its scripts ran and which one decided.
// It follows sh, bash, Python and Node. It changes no script: a shell is given an instrumented copy from a
// temporary folder, and Python and Node load a tracer as they start.
package coverage

// Report is what one run of a hook did, line by line.
type Report struct {
	// Files are the scripts that ran, in the order that they began.
	Files []File `json:"-"`
	// Commands are shell code that is in no file: the hook's own command, and any that was given to sh -c.
	Commands []File `json:"-"`
	// Steps are in the order that they ran.
	Steps []Step `json:"steps"`
	// Decided is nil if no line could be seen to decide.
	Decided *Decision `json:"decided,omitempty"`
	// Errors are those that Python or JavaScript raised, whether or not the script caught them.
	Errors []Error `json:"-"`
	// Differs, if set, says how the traced run ended otherwise than the run that it explains.
	Differs string `json:"differs,omitempty"`
	// Notes say what was not traced, and why.
	Notes []string `json:"notes"`
}

// Language is what a file was run as.
type Language string

// The languages that are traced.
const (
	Shell  Language = "shell"
	Python Language = "python"
	Node   Language = "javascript"
)

// File is one script, and which of its lines ran.
type File struct {
	Name     string   `json:"file"`     // relative to the project, if it lies there
	Lines    []int    `json:"lines"`    // those that ran, ascending
	Runnable []int    `json:"runnable"` // those that could have
	Language Language `json:"language"`
	Text     string   `json:"-"`
}

// Step is one shell command that ran, or one line of Python or JavaScript.
type Step struct {
	File string `json:"file"` // the name of one of the report's files or commands
	Line int    `json:"line"`
	// Command is a shell command with its values filled in.
	Command string `json:"command,omitempty"`
	// Status is a shell command's exit status, if it is known.
	Status *int `json:"status,omitempty"`
	// Tested says that the script branches on the status, as in an if or before && or ||.
	Tested bool `json:"tested,omitempty"`
}

// Error is an exception, at the line that met it.
type Error struct {
	File  string
	Line  int
	Text  string // its type and message
	Steps int    // how many steps came before it
}

// Decision is the line that decided a hook's answer.
type Decision struct {
	File string `json:"file"`
	Line int    `json:"line"`
	How  How    `json:"how"`
	Step int    `json:"step"` // its index in the report's steps, or -1 if it is not among them
}

// How is the way that a line decided.
type How string

// The ways.
const (
	Exited  How = "exit"    // it ended the hook on purpose
	Printed How = "print"   // it printed the answer
	Crashed How = "crash"   // an error there ended the hook
	Hung    How = "timeout" // it was running when the time ran out
	Last    How = "end"     // nothing ran after it
)

// File finds one of the files or commands by its name. It is the zero File if there is none.
func (r *Report) File(name string) File {
	for _, files := range [][]File{r.Files, r.Commands} {
		for _, file := range files {
			if file.Name == name {
				return file
			}
		}
	}
	return File{}
}
