package view

// Warnings lists the ways in which a run may not be the real thing.
func Warnings(warnings []string, width int) string {
	const shown = 8
	var lines []string
	for _, warning := range warnings[:min(len(warnings), shown)] {
		lines = append(lines, Hang(Warn.Render("! "), warning, width))
	}
	if more := len(warnings) - shown; more > 0 {
		lines = append(lines, Muted.Render("  --json has "+Plural(more, "more warning")+"."))
	}
	return Lines(lines...)
}
