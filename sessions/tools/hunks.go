package tools

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const endOfFile = "*** End of File"

// MissingLinesError is the lines that a hunk expects, and its file lacks.
type MissingLinesError string

func (e MissingLinesError) Error() string { return "these lines are not in it:\n" + string(e) }

// change is one hunk of a patch, which has no line numbers.
type change struct {
	anchor           string // text on a line at or before it
	old, replacement []string
	atEnd            bool
}

func readHunks(body []string) ([]change, error) {
	changes := []change{{}}
	for _, line := range body {
		c := &changes[len(changes)-1]
		switch mark, text := line[:min(1, len(line))], line[min(1, len(line)):]; {
		case strings.HasPrefix(line, "@@"):
			changes = append(changes, change{anchor: strings.TrimSpace(line[len("@@"):])})
		case line == endOfFile:
			c.atEnd = true
		case mark == "-":
			c.old = append(c.old, text)
		case mark == "+":
			c.replacement = append(c.replacement, text)
		case mark == " " || mark == "":
			c.old, c.replacement = append(c.old, text), append(c.replacement, text)
		default:
			return nil, fmt.Errorf("the line %q should start with a space, + or -", line)
		}
	}
	return changes, nil
}

// applyHunks changes a text, keeping its kind of line end. The last line gets one too.
func applyHunks(text string, body []string) (string, error) {
	changes, err := readHunks(body)
	if err != nil {
		return "", err
	}
	lineEnd := "\n"
	if n := strings.Count(text, "\r\n"); n > 0 && n == strings.Count(text, "\n") {
		lineEnd = "\r\n"
	}
	lines, at := strings.Split(text, lineEnd), 0
	for _, c := range changes {
		at += max(0, slices.IndexFunc(lines[at:], func(line string) bool { return strings.Contains(line, c.anchor) }))
		if len(c.old)+len(c.replacement) == 0 {
			continue
		}
		start := c.locate(lines, at)
		if start < 0 {
			return "", MissingLinesError(strings.Join(c.old, "\n"))
		}
		lines, at = slices.Replace(lines, start, start+len(c.old), c.replacement...), start+len(c.replacement)
	}
	if len(lines) > 0 && lines[len(lines)-1] != "" {
		lines = append(lines, "")
	}
	return strings.Join(lines, lineEnd), nil
}

// locate finds the old lines at or after from, if need be without the space round them.
// A hunk with none goes at the end.
func (c change) locate(lines []string, from int) int {
	end := len(lines)
	if end > 0 && lines[end-1] == "" {
		end--
	}
	if len(c.old) == 0 {
		return end
	}
	if c.atEnd {
		from = max(from, end-len(c.old))
	}
	exact := func(line string) string { return line }
	lessTrailing := func(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) }
	for _, form := range []func(string) string{exact, lessTrailing, strings.TrimSpace} {
		for i := from; i+len(c.old) <= len(lines); i++ {
			if slices.EqualFunc(lines[i:i+len(c.old)], c.old, func(a, b string) bool { return form(a) == form(b) }) {
				return i
			}
		}
	}
	return -1
}
