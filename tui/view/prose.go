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
	fence = regexp.MustCompile("(?ms)^```(\\w*)[^\n]*\n(.*?)^```[ \t]*$")
	// Glamour pads each line with styled spaces.
	padding = regexp.MustCompile(`(?m)(\x1b\[[0-9;]*m| )+$`)
	// Markdown would turn these back into the control characters that Safe removes.
	entity = regexp.MustCompile(`&(#|Tab;|NewLine;)`)
)

// Prose renders Markdown. Code blocks go through Code, so that long lines fold as they are and match the other panes.
func Prose(markdown string, width int) string {
	markdown = Safe(markdown)
	var blocks []string
	from := 0
	for _, at := range fence.FindAllStringSubmatchIndex(markdown, -1) {
		code := Code(markdown[at[4]:at[5]], markdown[at[2]:at[3]], width-2)
		blocks = append(blocks, paragraphs(markdown[from:at[0]], width), Indent(code, 2))
		from = at[1]
	}
	return Blocks(append(blocks, paragraphs(markdown[from:], width))...)
}

func paragraphs(markdown string, width int) string {
	if strings.TrimSpace(markdown) == "" {
		return ""
	}
	markdown = labs.Link.ReplaceAllString(entity.ReplaceAllString(markdown, "&\u200b$1"), "*$1* (in the journal)")
	plain := lipgloss.ColorProfile() == termenv.Ascii
	renderer, err := glamour.NewTermRenderer(
		glamour.WithStyles(proseStyle(plain)), glamour.WithWordWrap(min(max(width, 20), MaxProse)), glamour.WithColorProfile(lipgloss.ColorProfile()))
	if err != nil {
		return Wrap(markdown, width)
	}
	text, err := renderer.Render(markdown)
	if err != nil {
		return Wrap(markdown, width)
	}
	if plain {
		text = ansi.Strip(text)
	}
	text = padding.ReplaceAllStringFunc(text, func(tail string) string {
		if strings.Contains(tail, "\x1b") {
			return ansi.ResetStyle
		}
		return ""
	})
	lines := strings.Split(ansi.Hardwrap(text, max(width, 20), true), "\n")
	for len(lines) > 0 && ansi.Strip(lines[0]) == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && ansi.Strip(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "\n")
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
		Table:          style.StyleTable{CenterSeparator: new("┼"), ColumnSeparator: new("│"), RowSeparator: new("─")},
	}
	if plain {
		s.Code.Prefix, s.Code.Suffix = "`", "`"
	}
	return s
}
