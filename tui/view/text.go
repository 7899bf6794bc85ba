package view

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/cellbuf"
)

// maxShown bounds what is laid out of one text, since a hook may print megabytes.
const maxShown = 64 << 10

// Safe makes text harmless to a terminal: control characters become visible ones.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r < ' ':
			return '␀' + r
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\u2028', r == '\u2029':
			return '�'
		}
		return r
	}, strings.ToValidUTF8(text, "�"))
}

// Line is Safe for one line of at most width cells.
func Line(text string, width int) string {
	text = text[:min(len(text), 8*max(width, 0)+8)]
	return Clip(strings.NewReplacer("\n", " ⏎ ", "\t", " ").Replace(Safe(strings.TrimSpace(text))), width)
}

// Clip cuts styled text to a width.
func Clip(styled string, width int) string { return ansi.Truncate(styled, max(width, 0), "…") }

// Pad cuts or fills styled text to exactly a width.
func Pad(styled string, width int) string {
	styled = Clip(styled, width)
	return styled + strings.Repeat(" ", max(width-ansi.StringWidth(styled), 0))
}

// Spread puts two styled texts at the ends of a line. The left gives way.
func Spread(left, right string, width int) string {
	if right == "" {
		return Pad(left, width)
	}
	return Clip(Pad(left, width-ansi.StringWidth(right)-2)+"  "+right, width)
}

// Wrap is Safe, folded between words to a width.
func Wrap(text string, width int) string {
	return fold(prepare(text), width)
}

// fold breaks styled text between words, and carries its style over each break.
func fold(styled string, width int) string {
	// A flag or a name such as no-push should not break at its hyphen, so another rune stands in.
	const hyphen = "\uE000"
	return strings.ReplaceAll(cellbuf.Wrap(strings.ReplaceAll(styled, "-", hyphen), max(width, 8), ""), hyphen, "-")
}

func prepare(text string) string {
	if len(text) > maxShown {
		text = text[:maxShown] + fmt.Sprintf("\n… and %d more bytes, not shown", len(text)-maxShown)
	}
	return strings.ReplaceAll(Safe(strings.TrimRight(text, "\n")), "\t", "    ")
}

// Hang wraps text beside a styled label, with later lines indented to match.
func Hang(label, text string, width int) string {
	gap := ansi.StringWidth(label)
	return label + strings.ReplaceAll(Wrap(text, width-gap), "\n", "\n"+strings.Repeat(" ", gap))
}

const labelWidth = 12

// Labelled is text beside a short label, or nothing if there is no text.
func Labelled(label, text string, width int) string {
	if text == "" {
		return ""
	}
	return Hang(Muted.Render(Pad(label, labelWidth)), text, width)
}

// Indent moves every line to the right.
func Indent(styled string, by int) string {
	margin := strings.Repeat(" ", by)
	return margin + strings.ReplaceAll(styled, "\n", "\n"+margin)
}

// Paint styles each line by itself, so that lines can be cut and scrolled.
func Paint(style interface{ Render(...string) string }, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return strings.Join(lines, "\n")
}

// Lines joins the texts that are not empty, one below another.
func Lines(texts ...string) string { return join("\n", texts) }

// Blocks is Lines with a blank line between.
func Blocks(texts ...string) string { return join("\n\n", texts) }

// Dots is Lines for the parts of one line.
func Dots(texts ...string) string { return join(" · ", texts) }

func join(separator string, texts []string) string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, separator)
}

// Plural is a count and its noun.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Offer names a key, and what it would do here.
func Offer(key, action string, width int) string {
	return Hang(Heading.Render(key)+strings.Repeat(" ", max(7-ansi.StringWidth(key), 1)), action, width)
}
