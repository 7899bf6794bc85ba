// Package view turns traces, verdicts and prose into terminal text. The screens
// and the commands share it. Whatever a user or a hook wrote passes through Safe.
package view

import "github.com/charmbracelet/lipgloss"

// The colours are mid-tones that read on light and dark backgrounds alike.
// Ordinary text keeps the terminal's own colour.
const (
	blue   = "32"
	green  = "29"
	red    = "167"
	amber  = "166"
	purple = "98"
	grey   = "244"
)

// The styles, by meaning. Colour is never the only signal.
var (
	Normal  = lipgloss.NewStyle()
	Bold    = lipgloss.NewStyle().Bold(true)
	Muted   = colour(grey)
	Accent  = colour(blue)
	Heading = colour(blue).Bold(true)
	Good    = colour(green)
	Bad     = colour(red)
	Warn    = colour(amber)
	Special = colour(purple)
)

func colour(code string) lipgloss.Style { return lipgloss.NewStyle().Foreground(lipgloss.Color(code)) }

// Mark is a tick or a cross.
func Mark(passed bool) string {
	if passed {
		return Good.Render("✓")
	}
	return Bad.Render("✗")
}
