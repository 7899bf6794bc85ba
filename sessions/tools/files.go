package tools

import (
	"fmt"
	"strings"
)

// MatchError says that the text to replace did not occur exactly once.
type MatchError struct{ Count int }

func (e MatchError) Error() string {
	return fmt.Sprintf("the text to replace occurs %d times", e.Count)
}

// Replace returns text with old replaced. Unless all is set, old must occur just once.
func Replace(text, old, replacement string, all bool) (string, error) {
	if n := strings.Count(text, old); n == 0 || n > 1 && !all {
		return "", MatchError{n}
	}
	return strings.ReplaceAll(text, old, replacement), nil
}

// Window returns the lines from first (counted from 0), and at most limit of them if that is positive.
func Window(text string, first, limit int) []string {
	lines := strings.Split(text, "\n")
	lines = lines[min(max(first, 0), len(lines)):]
	if limit > 0 {
		lines = lines[:min(limit, len(lines))]
	}
	return lines
}
