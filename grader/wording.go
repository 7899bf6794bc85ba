package grader

import (
	"fmt"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// quote shows the start of some text on one line.
func quote(text string) string {
	return "“" + strings.NewReplacer("\n", `\n`, "\t", `\t`, "\r", `\r`).Replace(clip(text, 160)) + "”"
}

// clip cuts text to a number of characters.
func clip(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// closed ends text with a full stop, unless it ends a sentence already.
func closed(text string) string {
	if text = strings.TrimSpace(text); strings.ContainsAny(text[max(len(text)-1, 0):], ".!?") {
		return text
	}
	return text + "."
}

// subject names the step in focus, as in "the read of .env".
func (c *checker) subject() string {
	if len(c.frames) != 1 {
		return "the session"
	}
	f, profile := c.frames[0], c.agent.Profile()
	if tool, _ := profile.Tool(f.Tool); f.Tool != "" {
		switch tool.Kind {
		case hooks.ShellTool:
			return "the command " + quote(f.Text)
		case hooks.ReadTool:
			return "the read of " + f.Text
		case hooks.WriteTool:
			return "the write to " + f.Text
		case hooks.DeleteTool:
			return "the deletion of " + f.Text
		case hooks.PatchTool:
			return "the patch to " + f.Text
		case hooks.EditTool:
			return "the edit of " + f.Text
		default:
			return "the call to " + f.Tool
		}
	}
	switch {
	case c.atStop():
		return "the agent's stop"
	case f.Kind == sessions.StartFrame || c.raises(hooks.AtPrompt)(f):
		return "the prompt"
	case f.Kind == sessions.EventFrame:
		return "the " + f.Label() + " event"
	}
	return "step " + f.ID
}

// atStop reports whether the step in focus is one at which the agent tries to finish.
func (c *checker) atStop() bool {
	return len(c.frames) == 1 && c.frames[0].Kind != sessions.ToolFrame && c.raises(hooks.AtStop)(c.frames[0])
}

// raises returns a test for frames that have an event of some moment.
func (c *checker) raises(moment hooks.Moment) func(*sessions.Frame) bool {
	return func(f *sessions.Frame) bool {
		return len(keep(f.Events, func(e *hooks.Event) bool { return momentOf(c.agent.Profile(), e.Name) == moment })) > 0
	}
}

func momentOf(profile hooks.Profile, event string) hooks.Moment {
	spec, _ := profile.Event(event)
	return spec.Moment
}

// some counts things: "no hook", "1 hook", "2 hooks".
func some(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// amount is a wanted count in words: "none", "at least 1".
func amount(want *labs.Count) string {
	switch {
	case want == nil:
		return ""
	case want.Holds(0) && !want.Holds(1):
		return "none"
	}
	return want.String()
}

// times turns a count in words into how often: "1" into "once", "at most 3" into "at most 3 times".
func times(count string) string {
	if count == "1" || strings.HasSuffix(count, "st 1") {
		return strings.TrimSuffix(count, "1") + "once"
	}
	return count + " times"
}

// alternatives joins words as in "a, b or c".
func alternatives(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}

// lineWith is the part of a text's lines in which some part of it occurs.
func lineWith(text, part string) string {
	before, after, _ := strings.Cut(text, part)
	before = before[strings.LastIndex(before, "\n")+1:]
	if lead := []rune(before); len(lead) > 60 {
		before = "…" + string(lead[len(lead)-60:])
	}
	after, _, _ = strings.Cut(after, "\n")
	return before + part + after
}

// difference says how a text departs from the one that is wanted, after words such as "a.txt holds".
func difference(got, want string) string {
	gotLines, wantLines := strings.SplitAfter(got, "\n"), strings.SplitAfter(want, "\n")
	at := 0
	for at < min(len(gotLines), len(wantLines))-1 && gotLines[at] == wantLines[at] {
		at++
	}
	has, needs := gotLines[at], wantLines[at]
	if strings.HasSuffix(has, "\n") && strings.HasSuffix(needs, "\n") {
		has, needs = strings.TrimSuffix(has, "\n"), strings.TrimSuffix(needs, "\n")
	}
	shown := func(line string) string {
		if line == "" {
			return "nothing"
		}
		return quote(line)
	}
	if at == 0 && len(wantLines) <= 2 {
		return fmt.Sprintf("%s, but it should be %s", shown(has), shown(needs))
	}
	return fmt.Sprintf("%s on line %d, but it should be %s", shown(has), at+1, shown(needs))
}

// patternDemand says what a pattern asks of a text, after "it should". It never shows the pattern itself.
func patternDemand(want labs.Text, got string) string {
	if want.Means != "" {
		return strings.TrimSuffix(strings.TrimSpace(want.Means), ".")
	}
	if tree, err := syntax.Parse(string(want.Matches), syntax.Perl); err == nil {
		if words := spellings(tree); len(words) > 0 && !strings.ContainsAny(string(want.Matches), "^$") {
			for i, word := range words {
				words[i] = quote(word)
			}
			return "include " + alternatives(words)
		}
	}
	if strings.TrimSpace(got) == "" {
		return "not be empty"
	}
	return "have another form"
}

// spellings lists all the texts that a pattern matches, or is nil if they are more than a few.
func spellings(re *syntax.Regexp) (all []string) {
	const most = 6
	switch re.Op {
	case syntax.OpLiteral:
		if all = []string{string(re.Rune)}; re.Flags&syntax.FoldCase != 0 {
			all[0] = strings.ToLower(all[0])
		}
	case syntax.OpEmptyMatch:
		all = []string{""}
	case syntax.OpCapture:
		all = spellings(re.Sub[0])
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			more := spellings(sub)
			if more == nil {
				return nil
			}
			all = append(all, more...)
		}
	case syntax.OpConcat:
		all = []string{""}
		for _, sub := range re.Sub {
			starts, ends := all, spellings(sub)
			all = nil
			for _, start := range starts[:min(len(starts), most+1)] {
				for _, end := range ends {
					all = append(all, start+end)
				}
			}
		}
	default:
	}
	if len(all) > most {
		return nil
	}
	return all
}
