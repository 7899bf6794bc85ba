package hooks

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/proc"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

var scriptName = regexp.MustCompile(`\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl)$`)

// FindScript keeps the text of the script that a hook runs, since the copy it ran in will go.
func (h *Host) FindScript(run *Run, spec proc.Spec) {
	commands := [][]string{append([]string{spec.Path}, spec.Args...)}
	if run.Args == nil {
		commands = shell.Read(run.Command, spec.Env.Get).Commands
	}
	for _, words := range commands {
		for i, word := range words {
			if !scriptName.MatchString(word) && (i > 0 || !strings.Contains(word, "/")) {
				continue
			}
			path := workspace.Abs(spec.Dir, word)
			if text, err := h.Site.Files.ReadFile(path, doc.MaxSize); err == nil && !strings.ContainsRune(string(text), 0) {
				run.Script, run.ScriptText = h.Site.Show(path), string(text)
				return
			}
		}
	}
}

// Name is a short name for the hook: its script's, or else its command.
func (r *Run) Name() string {
	if r.Script != "" {
		return filepath.Base(r.Script)
	}
	return r.Text()
}

var accident = regexp.MustCompile(`(?i)syntax error|can't open file|cannot open|: illegal option|bad substitution`)

// Accident explains an exit 2 that a shell or Python gave for a script it could not run, or is "".
func (r *Run) Accident() string {
	switch found := strings.ToLower(accident.FindString(r.Stderr)); {
	case r.Exit != 2 || found == "":
		return ""
	case strings.Contains(found, "open"):
		return " That looks like an accident: its script is missing, and the interpreter exits 2 for that."
	}
	return " That looks like an accident: the shell exits 2 on a syntax error, whatever the call."
}

// Trouble says in a few words how a hook failed, to begin a sentence.
func (r *Run) Trouble() string {
	firstLine, _, _ := strings.Cut(r.ScriptText, "\n")
	switch {
	case r.TimedOut:
		return fmt.Sprintf("It timed out after %s", r.Process.Duration.Round(100*time.Millisecond))
	case r.Process.Err != nil:
		return "It could not be started"
	case r.Process.Signalled:
		return fmt.Sprintf("Signal %d ended it", r.Exit-128)
	case r.Exit == 126:
		return "Exit 126: its script is not executable (chmod +x would mend that)"
	case r.Exit == 127 && strings.HasSuffix(firstLine, "\r"):
		return "Exit 127: its #! line ends in CRLF, so the interpreter was not found"
	case r.Exit == 127:
		return "Exit 127: its script, or a program that it needs, was not found"
	}
	return fmt.Sprintf("Exit %d", r.Exit)
}

// FailedOpen explains a failure that the agent passes over. The result is what happened anyway.
func (r *Run) FailedOpen(result string, canBlock bool) string {
	trouble := r.Trouble()
	if trouble != fmt.Sprintf("Exit %d", r.Exit) {
		return fmt.Sprintf("%s. That does not block: %s.", trouble, result)
	}
	if canBlock {
		return fmt.Sprintf("%s does not block: %s. Exit 2 would.", trouble, result)
	}
	return fmt.Sprintf("%s counts as the hook's own failure: %s.", trouble, result)
}

// Unheard is a sentence for a hook that printed something to no purpose, or "".
func (r *Run) Unheard() string {
	if strings.TrimSpace(r.Stdout+r.Stderr) == "" {
		return ""
	}
	return " The model does not see what it printed."
}

// Reasonless is a sentence for an exit 2 that gave the model no reason, or "".
func (r *Run) Reasonless() string {
	switch {
	case strings.TrimSpace(r.Stderr) != "":
		return ""
	case strings.TrimSpace(r.Stdout) != "":
		return " Its reason went to stdout, which is not read on exit 2, so the model is not told why."
	}
	return " Stderr is empty, so the model is not told why."
}
