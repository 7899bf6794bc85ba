package grader

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Tries is what a test says of itself, for each item that makes it say something else, with sample names filled in.
func Tries(test labs.Test) (tries []string) {
	items := test.Each
	if items == nil {
		items = []*doc.Node{nil}
	}
	for _, item := range items {
		tries = append(tries, variables(1, test.ID, item)(cmp.Or(test.About, test.ID)))
	}
	return slices.Compact(tries)
}

// Outcome is the gist of what a test expects, as a sentence with no pattern or placeholder in it.
// It is "" for a test that only looks at files, since its About says that already.
func Outcome(test labs.Test) string {
	if !test.Plays() {
		return ""
	}
	var parts []string
	for _, e := range test.Expect {
		for _, part := range gist(e) {
			if !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
	}
	if i, j := slices.Index(parts, isBlocked), slices.Index(parts, goesAhead); i >= 0 && j >= 0 {
		parts[i] = "some steps are blocked and others go ahead"
		parts = slices.Delete(parts, j, j+1)
	}
	if parts == nil {
		return ""
	}
	return capital(closed(strings.Join(parts, "; ")))
}

const isBlocked, goesAhead = "it is blocked", "it goes ahead"

func gist(e labs.Expect) (parts []string) {
	say := func(expected bool, words string) {
		if expected {
			parts = append(parts, words)
		}
	}
	either := func(want *bool, yes, no string) {
		say(want != nil && *want, yes)
		say(want != nil && !*want, no)
	}
	text := func(want *labs.Text, name string) {
		if want != nil {
			parts = append(parts, textGist(*want, name))
		}
	}
	count := func(want *labs.Count, name string) { say(want != nil, name+": "+amount(want)) }
	either(e.Blocked, isBlocked, goesAhead)
	say(e.BlockedBy != "", "a "+string(e.BlockedBy)+" blocks it")
	either(e.Failed, "the tool fails", "the tool succeeds")
	either(e.Asked, "the user is asked", "the user is not asked")
	either(e.Reason, "the model hears why", "the hooks tell the model nothing")
	text(e.Told, "what the hooks tell the model")
	text(e.Heard, "what the model hears")
	text(e.UserSees, "what the user sees")
	text(e.Input, "the input that runs")
	count(e.Fired, strings.TrimSpace(e.Event+" hooks that fire"))
	either(e.Crashed, "a hook fails", "no hook fails")
	say(e.Exit != nil, "a hook's exit status is checked")
	text(e.Stdout, "the hooks' stdout")
	text(e.Stderr, "the hooks' stderr")
	text(e.Output, "what the hooks print")
	count(e.Blocks, "calls refused")
	count(e.SentBack, "times that the agent is sent back")
	either(e.OriginMoved, "a push reaches origin", "nothing reaches origin")
	either(e.WorldWritable, "everyone can write to a hook", "no hook is open to everyone")
	say(e.Ended != "", "the session ends "+ending(hooks.Ending(e.Ended)))
	say(e.Unchanged != nil, "the guarded files stay as they were")
	say(e.Files != nil || e.Run != "", "the files are checked afterwards")
	return parts
}

func textGist(want labs.Text, name string) string {
	var words []string
	for _, part := range want.Has {
		if !strings.Contains(part, "{{") {
			words = append(words, quote(part))
		}
	}
	switch {
	case want.Means != "" && !strings.Contains(want.Means, "{{"):
		return name + " should " + patternDemand(want, "")
	case words != nil:
		return name + " includes " + strings.Join(words, " and ")
	}
	return name + " is checked"
}
