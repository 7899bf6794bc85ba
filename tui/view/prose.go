package view

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"hooklab/labs"
)

// MaxProse is the widest that a paragraph grows, since long lines are hard to read.
const MaxProse = 96

// minProse is the narrowest, so what is nested deeper gets no further margin.
const minProse = 12

var markdownParser = goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()

// Prose lays out Markdown. Code blocks go through Snippet, to match the other panes.
func Prose(markdown string, width int) string {
	p := prose(prepare(markdown))
	return Blocks(p.children(markdownParser.Parse(text.NewReader(p)), max(width, 20), MaxProse)...)
}

// prose is the Markdown that a tree's nodes point into.
type prose []byte

// children lays out the blocks in a node. Code may take the whole width, and words at most measure.
func (p prose) children(parent ast.Node, width, measure int) (blocks []string) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		blocks = append(blocks, p.block(n, width, min(width, measure)))
	}
	return blocks
}

func (p prose) block(node ast.Node, width, measure int) string {
	switch n := node.(type) {
	case *ast.Heading:
		return fold(p.inline(n, Heading), measure)
	case *ast.FencedCodeBlock:
		return Indent(Snippet(string(n.Lines().Value(p)), string(n.Language(p)), width-2), 2)
	case *ast.CodeBlock:
		return Indent(Snippet(string(n.Lines().Value(p)), "", width-2), 2)
	case *ast.HTMLBlock:
		lines := n.Lines().Value(p)
		if n.HasClosure() {
			lines = append(lines, n.ClosureLine.Value(p)...)
		}
		return Wrap(string(lines), measure)
	case *ast.ThematicBreak:
		return Muted.Render("────────")
	case *ast.Blockquote:
		return p.nested(n, "│ ", "│ ", width, measure)
	case *ast.List:
		return p.list(n, width, measure)
	case *extended.Table:
		return table(p.cells(n), measure)
	}
	return fold(p.inline(node, Normal), measure)
}

func (p prose) list(list *ast.List, width, measure int) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		mark := "• "
		if list.IsOrdered() {
			mark = fmt.Sprint(list.Start+len(items), ". ")
		}
		items = append(items, p.nested(item, mark, strings.Repeat(" ", ansi.StringWidth(mark)), width, measure))
	}
	return Lines(items...)
}

// nested lays out a node's blocks behind a mark on their first line, and a margin on the others.
func (p prose) nested(n ast.Node, mark, margin string, width, measure int) string {
	gap, join := ansi.StringWidth(mark), Lines
	if n.Kind() == ast.KindBlockquote {
		join = Blocks
	}
	if measure-gap < minProse {
		return join(p.children(n, width, measure)...)
	}
	return mark + strings.ReplaceAll(join(p.children(n, width-gap, measure-gap)...), "\n", "\n"+margin)
}

func (p prose) cells(table *extended.Table) (rows [][]string) {
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, p.inline(cell, Normal))
		}
		rows = append(rows, cells)
	}
	return rows
}

// inline styles the words in a node, and does not fold them.
func (p prose) inline(parent ast.Node, style lipgloss.Style) string {
	var out strings.Builder
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		out.WriteString(p.span(n, style))
	}
	return out.String()
}

func (p prose) span(node ast.Node, style lipgloss.Style) string {
	switch n := node.(type) {
	case *ast.Text:
		return Paint(style, p.words(n))
	case *ast.CodeSpan:
		code := p.inline(n, style.Foreground(Special.GetForeground()))
		if lipgloss.ColorProfile() == termenv.Ascii {
			return "`" + code + "`"
		}
		return code
	case *ast.Emphasis:
		if n.Level > 1 {
			return p.inline(n, style.Bold(true))
		}
		return p.inline(n, style.Italic(true))
	case *ast.Link:
		if labs.Link.MatchString("[words](" + string(n.Destination) + ")") {
			return p.inline(n, style.Italic(true)) + Paint(style, " (in the journal)")
		}
		return p.inline(n, style) + " " + Muted.Render(string(n.Destination))
	case *ast.AutoLink:
		return Muted.Render(string(n.Label(p)))
	case *ast.RawHTML: // such as <file>, which people write for a placeholder
		return Paint(style, string(n.Segments.Value(p)))
	}
	return p.inline(node, style)
}

// words are a text with its escapes resolved. An entity can stand for a control character, so it is made safe again.
func (p prose) words(n *ast.Text) string {
	value := n.Value(p)
	if !n.IsRaw() {
		value = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(value)))
	}
	words := strings.NewReplacer("\n", " ", "\t", " ").Replace(Safe(string(value)))
	switch {
	case n.HardLineBreak():
		return words + "\n"
	case n.SoftLineBreak():
		return words + " "
	}
	return words
}
