// Package view turns traces, verdicts and prose into terminal text. The screens
// and the commands share it. Whatever a user or a hook wrote passes through Safe.
package view

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// The colours are mid-tones that read on light and dark backgrounds alike.
// Ordinary text keeps the terminal's own colour.
const (
	blue   = "32"
	green  = "29"
	red    = "167"
	amber  = "136"
	teal   = "31"
	navy   = "25"
	white  = "231"
	purple = "98"
	grey   = "244"
)

// The styles, by meaning. Good is a guard that held, Bad is damage or a hook that broke, and Warn is a hook that ran
// and was ignored. Colour is never the only signal.
var (
	Normal   = lipgloss.NewStyle()
	Bold     = lipgloss.NewStyle().Bold(true)
	Muted    = colour(grey)
	Accent   = colour(blue)
	Heading  = colour(blue).Bold(true)
	Good     = colour(green)
	Bad      = colour(red)
	Warn     = colour(amber)
	Special  = colour(purple)
	Literal  = colour(teal)
	Faint    = colour(grey).Faint(true)
	Selected = colour(white).Background(lipgloss.Color(navy)).Bold(true)
)

func colour(code string) lipgloss.Style { return lipgloss.NewStyle().Foreground(lipgloss.Color(code)) }

// Mark is a tick or a cross.
func Mark(passed bool) string {
	if passed {
		return Good.Render("✓")
	}
	return Bad.Render("✗")
}

// Progress is a bar of that many cells, and the count that it shows.
func Progress(done, total, cells int) string {
	style, filled := Accent, cells*min(done, total)/max(total, 1)
	if done >= total {
		style = Good
	} else if done > 0 {
		filled = max(filled, 1)
	}
	bar := style.Render(strings.Repeat("█", filled)) + Muted.Render(strings.Repeat("░", cells-filled))
	return bar + Muted.Render(fmt.Sprintf(" %d/%d", done, total))
}
