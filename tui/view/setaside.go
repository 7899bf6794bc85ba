package view

import (
	"fmt"
	"strings"

	"hooklab/playground/findings"
)

// SetAside is a line that counts the findings which a report leaves out, or nothing if there are none.
func SetAside(r *findings.Report) string {
	var counts []string
	if r.Ignored > 0 {
		counts = append(counts, fmt.Sprintf("%d ignored", r.Ignored))
	}
	if r.InBaseline > 0 {
		counts = append(counts, fmt.Sprintf("%d in the baseline", r.InBaseline))
	}
	if counts == nil {
		return ""
	}
	return "\n" + Muted.Render("  Findings left out: "+strings.Join(counts, ", ")+".")
}
