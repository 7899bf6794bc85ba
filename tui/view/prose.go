package view

import (
	"regexp"
	"strings"

	"github.com/charmbracelet/glamour"
	style "github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"hooklab/labs"
)

// MaxProse is the widest that a paragraph grows, since long lines are hard to read.
const MaxProse = 96

var (
	// verbatim finds code blocks, with their language and text, and tables.
	verbatim = regexp.MustCompile("(?m)^```(\\w*).*\n((?s:.*?))^```[ \t]*$|(^\\|.*\n?)+")
	// continued finds the line breaks inside a paragraph or a list's item.
	continued = regexp.MustCompile(`(?m)^([^#\n].*\S)\n *([^-*>#\d\s]|[-*]\S|\d+[^.\d]|\d+\.\S)`)
	bullet    = regexp.MustCompile(`^ *(• |\d+\. |│ )?`)
	// Markdown would turn these back into the control characters that Safe removes.
	entity = regexp.MustCompile(`&(#|Tab;|NewLine;)`)
)

// Prose renders Markdown. Glamour styles it, and fold lays it out, since Glamour
// gives lists no hanging indent. Code blocks go through Snippet, to match the other panes.
func Prose(markdown string, width int) string {
	markdown, width = prepare(markdown), max(width, 20)
	var blocks []string
	from := 0
	for _, at := range verbatim.FindAllStringSubmatchIndex(markdown, -1) {
		blocks = append(blocks, paragraphs(markdown[from:at[0]], min(width, MaxProse)))
		if from = at[1]; at[2] < 0 {
			blocks = append(blocks, table(markdown[at[0]:at[1]], min(width, MaxProse)))
		} else {
			blocks = append(blocks, Indent(Snippet(markdown[at[4]:at[5]], markdown[at[2]:at[3]], width-2), 2))
		}
	}
	return Blocks(append(blocks, paragraphs(markdown[from:], min(width, MaxProse)))...)
}

func paragraphs(markdown string, width int) string {
	for before := ""; before != markdown; {
		before, markdown = markdown, continued.ReplaceAllString(markdown, "$1 $2")
	}
	var lines []string
	for _, line := range styled(markdown) {
		gap := ansi.StringWidth(bullet.FindString(ansi.Strip(line)))
		lines = append(lines, ansi.Truncate(line, gap, "")+Indent(fold(ansi.TruncateLeft(line, gap, ""), width-gap), gap)[gap:])
	}
	return strings.Join(lines, "\n")
}

// styled passes Markdown through Glamour, and returns its lines, unfolded.
func styled(markdown string) []string {
	if strings.TrimSpace(markdown) == "" {
		return nil
	}
	markdown = labs.Link.ReplaceAllString(entity.ReplaceAllString(markdown, "&\u200b$1"), "*$1* (in the journal)")
	plain := lipgloss.ColorProfile() == termenv.Ascii
	text := markdown
	renderer, err := glamour.NewTermRenderer(
		glamour.WithStyles(proseStyle(plain)), glamour.WithWordWrap(0), glamour.WithColorProfile(lipgloss.ColorProfile()))
	if err == nil {
		text, err = renderer.Render(markdown)
	}
	if err != nil {
		text = markdown
	} else if plain {
		text = ansi.Strip(text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		visible := strings.TrimRight(ansi.Strip(line), " \n")
		if visible != "" || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, trimmed(line, visible))
		}
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// trimmed cuts a styled line to its visible part.
func trimmed(line, visible string) string {
	if visible == "" {
		return ""
	}
	return ansi.Truncate(strings.TrimSuffix(line, "\n"), ansi.StringWidth(visible), "")
}

func proseStyle(plain bool) style.StyleConfig {
	block := func(p style.StylePrimitive) style.StyleBlock { return style.StyleBlock{StylePrimitive: p} }
	s := style.StyleConfig{
		Heading:        block(style.StylePrimitive{Color: new(blue), Bold: new(true), BlockSuffix: "\n"}),
		Code:           block(style.StylePrimitive{Color: new(purple)}),
		BlockQuote:     style.StyleBlock{Indent: new(uint(1)), IndentToken: new("│ ")},
		List:           style.StyleList{LevelIndent: 2},
		Item:           style.StylePrimitive{BlockPrefix: "• "},
		Enumeration:    style.StylePrimitive{BlockPrefix: ". "},
		Strong:         style.StylePrimitive{Bold: new(true)},
		Emph:           style.StylePrimitive{Italic: new(true)},
		Link:           style.StylePrimitive{Color: new(grey), Underline: new(true)},
		HorizontalRule: style.StylePrimitive{Color: new(grey), Format: "\n────────\n"},
	}
	if plain {
		s.Code.Prefix, s.Code.Suffix = "`", "`"
	}
	return s
}
