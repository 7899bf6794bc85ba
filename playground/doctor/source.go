package doctor

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks/script"
)

const bom = "\uFEFF"

// source is a hook's command, or a script that it leads to.
type source struct {
	*script.Script
	path, shown string
	interpreter string
	parent      *source       // nil for the command
	launch      script.Launch // in the parent
	// offsets gives, for each byte of a command and for its end, the place in the configuration file.
	offsets []int
}

func (s *source) inline() bool { return s.parent == nil }

// direct reports whether the script is run by its own #! line.
func (s *source) direct() bool {
	return !s.inline() && !s.launch.Sourced && s.launch.Interpreter.Name == ""
}

// heard reports whether the source's output and status reach the agent.
func (s *source) heard() bool {
	return s.inline() || !s.launch.Captured && !s.launch.Checked && s.parent.heard()
}

// The selectors for each.
func launches(s *source) []script.Launch { return s.Launches }
func words(s *source) []script.Use       { return s.Words }

// exits and prints select those that reach the agent, and do not follow a failure of the script's own.
func exits(s *source) []script.Exit {
	return slices.DeleteFunc(slices.Clone(s.Exits), func(exit script.Exit) bool { return !s.heard() || exit.Block.Within(script.Rescue) != nil })
}

func prints(s *source) []script.Print {
	return slices.DeleteFunc(slices.Clone(s.Prints), func(out script.Print) bool { return !s.heard() || out.Block.Within(script.Rescue) != nil })
}

// patch turns a change to a source into one to its file. It is empty if there is no such change.
func (p *parsedHook) patch(s *source, span script.Span, text string) Edit {
	switch {
	case !s.inline():
		return p.edit(s.path, span.Start, span.End, text)
	case s.offsets == nil:
		return Edit{}
	}
	quoted := doc.Value(text).JSON()
	return p.edit(s.path, s.offsets[span.Start], s.offsets[span.End], quoted[1:len(quoted)-1])
}

// replace is patch for a span that must hold something.
func (p *parsedHook) replace(s *source, span script.Span, text string) Edit {
	if span.Start == span.End {
		return Edit{}
	}
	return p.patch(s, span, text)
}

func (s *source) lineOf(offset int) int {
	return 1 + strings.Count(s.Text[:min(offset, len(s.Text))], "\n")
}

// place is zero in a command, which has no lines of its own.
func (s *source) place(offset int) Place {
	if s.inline() {
		return Place{}
	}
	return Place{s.shown, s.lineOf(offset)}
}

func (s *source) spelling(span script.Span) string { return s.Text[span.Start:span.End] }

var jsonCharacter = regexp.MustCompile(`\\u[dD][89abAB]..\\u....|\\u....|\\.|[^\\]`)

// stringOffsets maps the content of a JSON string back through its escapes.
func stringOffsets(file string, node *doc.Node) (offsets []int) {
	if node.End > len(file) || node.End-node.Start < len(`""`) {
		return nil
	}
	raw := file[node.Start+1 : node.End-1]
	var content strings.Builder
	for _, at := range jsonCharacter.FindAllStringIndex(raw, -1) {
		character := raw[at[0]:at[1]]
		if character[0] == '\\' && json.Unmarshal([]byte(`"`+character+`"`), &character) != nil {
			return nil
		}
		content.WriteString(character)
		for range len(character) {
			offsets = append(offsets, node.Start+1+at[0])
		}
	}
	if content.String() != node.Text {
		return nil
	}
	return append(offsets, node.End-1)
}
