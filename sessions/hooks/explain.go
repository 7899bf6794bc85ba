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
func (r *Run) FindScript(site workspace.Site, spec proc.Spec) {
	commands := [][]string{append([]string{spec.Path}, spec.Args...)}
	if r.Args == nil {
		commands = shell.ReadIn(site.Project, r.Command, spec.Env.Get).Commands
	}
	for _, words := range commands {
		for i, word := range words {
			if !scriptName.MatchString(word) && (i > 0 || !strings.Contains(word, "/")) {
				continue
			}
			path := workspace.Abs(spec.Dir, word)
			if text, err := site.Files.ReadFile(path, doc.MaxSize); err == nil && !strings.ContainsRune(string(text), 0) {
				r.Script, r.ScriptText = site.Show(path), string(text)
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

// Sentences that many agents need.
const (
	NotAwaited  = "It is async, so nothing waited for it and it cannot block."
	Overruled   = "Another hook refused the call, and a refusal beats every other answer."
	NotApproved = "A hook asked the user, and the script does not approve."
)

// GoesOn says what happens at a moment when no hook refuses, to end a sentence.
func GoesOn(at Moment) string {
	switch at {
	case BeforeTool:
		return "the call goes on"
	case AfterTool:
		return "the result stands, and the model hears nothing"
	case AtPrompt:
		return "the prompt is sent"
	case AtStop:
		return "the agent stops"
	default:
		return "the session goes on"
	}
}

// ExplainLimits adds to the explanation what the run met in its surroundings, whatever the agent made of it.
func (r *Run) ExplainLimits() {
	if r.TimedOut && r.Capped {
		r.Why += " That is hooklab's limit for one hook while grading; the agent would have waited longer."
	}
	if r.Process.Truncated {
		r.Why += fmt.Sprintf(" hooklab kept only the first %d MiB of its output.", proc.MaxOutput>>20)
	}
	if path := r.unopenedStream(); path != "" {
		r.Why += " It could not open " + path + ", because this agent gives hooks sockets as streams. " + insteadOf(path)
	}
}

var (
	noSuchDevice = regexp.MustCompile(`(?i)no such device or address|ENXIO`)
	streamPath   = regexp.MustCompile(`/dev/std(in|out|err)\b|/(dev|proc/self)/fd/[012]\b`)
)

// unopenedStream is the path by which the hook tried to open one of its sockets, or "".
func (r *Run) unopenedStream() string {
	if !r.Sockets {
		return ""
	}
	for line := range strings.Lines(r.stderrEnds()) {
		if path := streamPath.FindString(line); path != "" && noSuchDevice.MatchString(line) {
			return path
		}
	}
	return ""
}

// stderrEnds is where an interpreter's own errors stand. A search of megabytes would be slow.
func (r *Run) stderrEnds() string {
	const searched = 8 << 10
	if len(r.Stderr) <= 2*searched {
		return r.Stderr
	}
	return r.Stderr[:searched] + "\n" + r.Stderr[len(r.Stderr)-searched:]
}

func insteadOf(path string) string {
	switch {
	case strings.HasSuffix(path, "in"), strings.HasSuffix(path, "0"):
		return "Read stdin without naming it: cat or jq with no file, sys.stdin in Python, readFileSync(0) in Node."
	case strings.HasSuffix(path, "out"), strings.HasSuffix(path, "1"):
		return "Print with no redirection instead."
	}
	return "Write >&2 instead, or use sys.stderr in Python and console.error in Node."
}

var accident = regexp.MustCompile(`(?i)syntax error|can't open file|cannot open|: illegal option|bad substitution`)

// Accident explains an exit 2 that a shell or Python gave for a script it could not run, or is "".
func (r *Run) Accident() string {
	if r.Exit != 2 {
		return ""
	}
	switch found := strings.ToLower(accident.FindString(r.stderrEnds())); {
	case found == "" || r.unopenedStream() != "":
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
	case r.Type == HTTPType && r.Status != 0:
		return fmt.Sprintf("Its server answered with status %d", r.Status)
	case r.Type == HTTPType:
		return "Its server could not be reached"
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

// NoObjection explains a hook that ended well and gave no answer. The result is what happens next.
func (r *Run) NoObjection(result string) string {
	return fmt.Sprintf("Exit %d, no objection: %s.%s", r.Exit, result, r.Unheard())
}

// NoEffect explains an answer that the agent passes over, and why it does.
func NoEffect(result, why string) string { return "No effect, and " + result + ": " + why + "." }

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
