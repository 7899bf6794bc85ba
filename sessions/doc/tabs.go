package doc

import (
	"regexp"
	"strings"
)

// hiddenTabs gets tabs past the YAML lexer, which drops them from plain text and loses its place at them in double
// quotes. Only the lexer knows whether a tab is part of a value, so each gap with one becomes a run of spaces, longer
// than any in the file, whose length names it.
type hiddenTabs struct {
	shortest int
	gaps     []string // the run for each is two spaces longer than the last, since folding a line adds one
}

var (
	spaces    = regexp.MustCompile(` +`)
	tabbedGap = regexp.MustCompile(`[^ \t\n] *\t[ \t]*`) // with the character before it, so never an indent
)

func hideTabs(text string) (string, hiddenTabs, error) {
	var h hiddenTabs
	if !strings.Contains(text, "\t") {
		return text, h, nil
	}
	for run := range strings.FieldsFuncSeq(text, func(c rune) bool { return c != ' ' }) {
		h.shortest = max(h.shortest, len(run))
	}
	h.shortest += 2
	lengths, room := map[string]int{}, 4*MaxSize
	text = tabbedGap.ReplaceAllStringFunc(text, func(found string) string {
		before := strings.TrimRight(found, " \t")
		gap := found[len(before):]
		if lengths[gap] == 0 {
			lengths[gap] = h.shortest + 2*len(h.gaps)
			h.gaps = append(h.gaps, gap)
		}
		if room -= lengths[gap]; room < 0 {
			return found
		}
		return before + strings.Repeat(" ", lengths[gap])
	})
	if room < 0 {
		return "", h, Errorf(0, "it has too many tabs to read as YAML; write the file as JSON")
	}
	return text, h, nil
}

// restore puts the tabs back in a value.
func (h hiddenTabs) restore(value string) string {
	if h.gaps == nil {
		return value
	}
	return spaces.ReplaceAllStringFunc(value, func(run string) string {
		if extra := len(run) - h.shortest; extra >= 0 && extra/2 < len(h.gaps) {
			return h.gaps[extra/2] + run[:extra%2]
		}
		return run
	})
}
