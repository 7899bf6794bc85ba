package doc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error is a mistake at a place in a file.
type Error struct {
	File   string
	Line   int
	Reason string
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
	case e.Line == 0:
		return e.File + ": " + e.Reason
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason)
}

// Errorf reports a mistake on a line. InFile adds the file's name.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Reason: fmt.Sprintf(format, args...)}
}

// InFile names the file in an error that has none yet.
func InFile(file string, err error) error {
	if err == nil {
		return nil
	}
	located := Locate(err)
	if located.File == "" {
		located.File = file
	}
	return &located
}

// Locate gives the place and reason of any error; the place may be empty.
func Locate(err error) Error {
	if located, ok := errors.AsType[*Error](err); ok {
		return *located
	}
	return Error{Reason: err.Error()}
}

// Closest returns the known name that word is most likely a slip for, or "".
func Closest(word string, known []string) string {
	best, bestDistance := "", min(len(word)/3+1, 3)+1
	for _, name := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(name)); d < bestDistance {
			best, bestDistance = name, d
		}
	}
	return best
}

// Suggest ends a message about an unknown name with the likely one, or else all of them.
func Suggest(word string, known []string) string {
	if name := Closest(word, known); name != "" {
		return fmt.Sprintf("did you mean %q?", name)
	}
	if len(known) == 0 {
		return "there are none"
	}
	return "choose from " + strings.Join(known, ", ")
}
