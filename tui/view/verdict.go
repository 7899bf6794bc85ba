package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// badge is an outcome as a sign, words and a colour. A guard that holds is green, damage and a hook that broke are
// red, and a hook that ran and was ignored is amber.
type badge struct {
	glyph string
	style lipgloss.Style
	words string
}

func (b badge) text() string { return strings.TrimSpace(b.glyph + " " + b.words) }

func (b badge) String() string { return b.style.Render(b.text()) }

// A change is plain, since it is damage only where something says that the file had to stay as it was.
var verdictBadges = map[sessions.Verdict]badge{
	sessions.Blocked:    {glyph: "■", style: Good},
	sessions.SentBack:   {glyph: "↩", style: Good},
	sessions.Halted:     {glyph: "■", style: Good},
	sessions.Told:       {glyph: "»", style: Special},
	sessions.Pushed:     {glyph: "↑", style: Bad},
	sessions.Failed:     {glyph: "→", style: Normal},
	sessions.Changed:    {glyph: "±", style: Normal},
	sessions.NotBlocked: {glyph: "→", style: Normal},
	sessions.Ran:        {glyph: "→", style: Muted},
	sessions.Finished:   {glyph: "→", style: Muted},
	sessions.NotReached: {glyph: "·", style: Muted},
}

var effectBadges = map[hooks.Effect]badge{
	hooks.Skipped: {"○", Muted, "did not fire"},
	hooks.NotRun:  {"◌", Warn, "not run"},
	hooks.Passed:  {"●", Normal, "passed"},
	hooks.Allowed: {"●", Normal, "allowed"},
	hooks.Blocked: {"■", Good, "blocked"},
	hooks.Halted:  {"■", Good, "halted"},
	hooks.Failed:  {"✗", Bad, "failed open"},
	hooks.Ignored: {"!", Warn, "no effect"},

	hooks.Informed: {"»", Special, "spoke"},
}

// broke reports whether a hook failed, even if its failure happened to block.
func broke(run *hooks.Run) bool { return run.Effect == hooks.Failed || run.Accident() != "" }

func effectOf(run *hooks.Run) badge {
	b, known := effectBadges[run.Effect]
	switch {
	case !known:
		return badge{"»", Special, string(run.Effect)}
	case broke(run):
		b.glyph, b.style = "✗", Bad
	}
	return b
}

// EffectSign is the sign for what came of one hook.
func EffectSign(run *hooks.Run) string {
	b := effectOf(run)
	return b.style.Render(b.glyph)
}

// verdictOf takes the sign and colour of a hook that broke or was ignored, which the verdict alone would hide.
func verdictOf(f *sessions.Frame) badge {
	if f == nil {
		return badge{glyph: "·", style: Muted}
	}
	b := verdictBadges[f.Verdict()]
	b.words = string(f.Verdict())
	// "✗ changed" would say that an ordinary change was damage, so such a verdict gives up its word too.
	ordinary := slices.Contains([]sessions.Verdict{sessions.Ran, sessions.Changed, sessions.Finished, sessions.Quiet}, f.Verdict())
	for _, run := range f.Runs() {
		switch {
		case broke(run) && ordinary:
			return badge{"✗", Bad, "hook broke"}
		case broke(run):
			return badge{"✗", Bad, b.words}
		case run.Effect == hooks.Ignored && ordinary:
			b = badge{"!", Warn, "ignored"}
		case run.Effect == hooks.Ignored && f.Verdict() == sessions.NotBlocked:
			b = badge{"!", Warn, b.words}
		}
	}
	return b
}

// Verdict is a frame's outcome as a sign and a word. A nil frame is a branch that was not taken.
func Verdict(f *sessions.Frame) string { return verdictOf(f).String() }

// VerdictSign is Verdict without the word.
func VerdictSign(f *sessions.Frame) string {
	b := verdictOf(f)
	return b.style.Render(cmp.Or(b.glyph, " "))
}
