package recordings

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Of a text longer than longText, recordings keep only the first comparedText bytes.
const longText, comparedText = 1000, 300

// incidental matches the ends of messages that hooklab does not reproduce, and keeps their starts:
// a path in the agent's own folders, its JSON parser's words, its remarks on a file that has changed,
// its advice after a refusal, and its guesses at a tool's name.
var incidental = regexp.MustCompile(`(?s)(Full output saved to|is not valid JSON|output validation failed|incorrect event name).*` +
	`|(?:\n\nYou may not have seen| \(note: the file had been modified| IMPORTANT: You \*may\*| Did you mean one of:).*` +
	`| or the project temp directory:.*`)

// handBack is the frame round a subagent's report.
var handBack = regexp.MustCompile(`(?s)^(?:<tools-used.*)?\[Subagent hand-back\].*The report follows:\s*(.*?)(?:\nagentId: .*)?$`)

// undefinedField is the start of one TypeError, in the words of bun and of node.
var undefinedField = regexp.MustCompile(`^(undefined is not an object|Cannot read properties of undefined) .*`)

func gist(text string) string {
	text = undefinedField.ReplaceAllString(text, "TypeError")
	text = incidental.ReplaceAllString(handBack.ReplaceAllString(strings.TrimSpace(text), "$1"), "$1")
	if len(text) > longText || strings.Contains(text, "{{cut: ") {
		return text[:comparedText]
	}
	return text
}

func gists(texts []string) []string {
	all := []string{}
	for _, text := range texts {
		all = append(all, gist(text))
	}
	return all
}

// differences lists where a run departs from the one that is wanted. Text must be the same, word for word.
func differences(want, got observed) (found []string) {
	differ := func(what string, want, got any) {
		if w, g := fmt.Sprintf("%#v", want), fmt.Sprintf("%#v", got); w != g {
			found = append(found, fmt.Sprintf("%s\n  want %s\n   got %s", what, w, g))
		}
	}
	differ("the context at the start", gists(append(want.Start.Context, want.StartContext...)), gists(got.Start.Context))
	if want.Start.PromptSent != nil { // Droid's recordings say only how its process ended
		differ("whether the prompt was sent", *want.Start.PromptSent, *got.Start.PromptSent)
		if want.Ended != "" { // not every program reports it
			differ("the ending", want.Ended, got.Ended)
		}
	}
	differ("the number of steps", len(want.Steps), len(got.Steps))
	for i := range min(len(want.Steps), len(got.Steps)) {
		w, g, at := want.Steps[i], got.Steps[i], fmt.Sprintf("step %d: ", i+1)
		differ(at+"reached", w.Reached == nil, g.Reached == nil)
		differ(at+"denied", w.Denied, g.Denied)
		differ(at+"stop_blocked", w.StopBlocked, g.StopBlocked)
		if endedByRefusal := w.Denied && w.Told == nil; w.Asked || !endedByRefusal { // OpenCode's do not record the question
			differ(at+"asked", w.Asked, g.Asked)
		}
		differ(at+"aborted", w.Aborted, g.Aborted)
		if w.Told != nil && g.Told != nil {
			differ(at+"is_error", w.IsError, g.IsError)
			differ(at+"told", gist(*w.Told), gist(*g.Told))
		}
		differ(at+"context", gists(w.Context), gists(g.Context))
		differ(at+"depth", w.Depth, g.Depth)
		differ(at+"subagent_context", gists(w.SubagentContext), gists(g.SubagentContext))
	}
	if want.HookRuns != nil { // Droid does not report them
		left := strings.Contains(fmt.Sprint(want.HookRuns, got.HookRuns), unfinished)
		differ("the hooks that ran", statuses(want.HookRuns, left), statuses(got.HookRuns, left))
	}
	names := maps.Clone(want.Files)
	maps.Copy(names, got.Files)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		differ(name, content(want.Files, name), content(got.Files, name))
	}
	return found
}

// statuses keeps each run's event and exit status, since the order of parallel hooks means nothing.
// Once a hook has been left running, which of them had ended is a matter of timing.
func statuses(runs []string, eventsOnly bool) (all []string) {
	for _, run := range runs {
		label, rest, _ := strings.Cut(run, " ")
		status, _, _ := strings.Cut(rest, " ")
		if strings.HasPrefix(label, "SubagentStop") {
			label = "SubagentStop" // the program's stream leaves out its subject
		}
		if eventsOnly {
			status = ""
		}
		all = append(all, label+" "+status)
	}
	slices.Sort(all)
	return all
}

func content(files map[string]*string, name string) string {
	switch text, changed := files[name]; {
	case !changed:
		return "(untouched)"
	case text == nil:
		return "(deleted)"
	default:
		return *text
	}
}
