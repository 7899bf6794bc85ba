package hooks

// TranscriptReader is an Agent that can read the transcripts which the real program saves.
type TranscriptReader interface {
	// ReadSaved reads one line of JSON. It returns an error for a damaged line, and false for one that it does not know.
	ReadSaved(line []byte) (Saved, bool, error)
}

// Saved is what one line of a real transcript says. Most say nothing that a script keeps.
type Saved struct {
	Dir        string // that the agent was working in
	InSubagent bool

	Prompt  string
	Command string // a prompt that may have been for the program alone, such as /model
	Say     string
	Compact string // the trigger
	Calls   []SavedCall
	Results []SavedResult
}

// SavedCall is a tool call, or the handing on of a task.
type SavedCall struct {
	ID       string
	Action   Action
	Subagent *Subagent
}

// SavedResult says that a call is over.
type SavedResult struct {
	ID string
	// Transcript is a subagent's own, by its path from a folder that is named like the session's transcript.
	Transcript string
}
