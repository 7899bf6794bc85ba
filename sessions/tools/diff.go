package tools

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Hunk is a run of changes with its context. Each line starts with a space, - or +.
type Hunk struct {
	OldStart, OldLines, NewStart, NewLines int
	Lines                                  []string
}

// String is the hunk as a unified diff has it, with no last line end.
func (h Hunk) String() string {
	return fmt.Sprintf("@@ -%d,%d +%d,%d @@\n%s", h.OldStart, h.OldLines, h.NewStart, h.NewLines, strings.Join(h.Lines, "\n"))
}

// Hunks compares two texts line by line.
func Hunks(before, after string) []Hunk {
	unified, err := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), udiff.DefaultContextLines)
	if err != nil {
		return nil
	}
	marks := map[udiff.OpKind]string{udiff.Equal: " ", udiff.Delete: "-", udiff.Insert: "+"}
	var hunks []Hunk
	for _, h := range unified.Hunks {
		hunk := Hunk{OldStart: h.FromLine, NewStart: h.ToLine}
		for _, line := range h.Lines {
			hunk.Lines = append(hunk.Lines, marks[line.Kind]+strings.TrimSuffix(line.Content, "\n"))
			if line.Kind != udiff.Insert {
				hunk.OldLines++
			}
			if line.Kind != udiff.Delete {
				hunk.NewLines++
			}
		}
		hunks = append(hunks, hunk)
	}
	return hunks
}
