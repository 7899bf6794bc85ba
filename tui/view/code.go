package view

import (
	"path/filepath"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

// maxHighlighted keeps a key press quick: longer code is shown plain.
const maxHighlighted = 16 << 10

// Code highlights text in a language, and folds it to a width.
func Code(text, language string, width int) string {
	if language == "diff" {
		text = strings.ReplaceAll(text, "\t", "→   ") // or a change from tabs to spaces would not show
	}
	lines := Highlight(text, language)
	for i, line := range lines {
		lines[i] = foldCode(line, width)
	}
	return strings.Join(lines, "\n")
}

// Snippet is Code for what a person may type or copy. A long line breaks between words, and its later parts are marked.
func Snippet(text, language string, width int) string {
	if language == "diff" {
		return Code(text, language, width)
	}
	const mark = "↪ "
	lines := Highlight(text, language)
	for i, line := range lines {
		if ansi.StringWidth(line) > width {
			lines[i] = strings.ReplaceAll(FoldWords(line, width-ansi.StringWidth(mark)), "\n", "\n"+Muted.Render(mark))
		}
	}
	return strings.Join(lines, "\n")
}

// Highlight is the lines of some code, made safe and coloured.
func Highlight(text, language string) []string {
	text = prepare(text)
	if language != "" && len(text) <= maxHighlighted {
		text = highlight(text, language)
	}
	return strings.Split(text, "\n")
}

// FoldWords breaks one styled line of code between words, and keeps its indent.
func FoldWords(line string, width int) string {
	if ansi.StringWidth(line) <= width {
		return line
	}
	plain := ansi.Strip(line)
	indent := len(plain) - len(strings.TrimLeft(plain, " "))
	gap := min(indent, width/2)
	return Indent(fold(ansi.TruncateLeft(line, indent, ""), width-gap), gap)
}

// foldCode breaks one styled line at a width, wherever that falls.
func foldCode(line string, width int) string {
	width = max(width, 8)
	if !strings.Contains(line, "\x1b") {
		return ansi.Hardwrap(line, width, true)
	}
	// Cutting keeps each piece's colour to itself.
	var pieces []string
	for from, to := 0, max(ansi.StringWidth(line), 1); from < to; from += width {
		pieces = append(pieces, ansi.Cut(line, from, from+width))
	}
	return strings.Join(pieces, "\n")
}

func highlight(text, language string) string {
	lexer := lexers.Get(language)
	if lexer == nil {
		return text
	}
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, text)
	if err != nil {
		return text
	}
	var out strings.Builder
	for _, token := range tokens.Tokens() {
		out.WriteString(Paint(tokenStyle(token.Type), token.Value))
	}
	return strings.TrimRight(out.String(), "\n")
}

func tokenStyle(t chroma.TokenType) lipgloss.Style {
	switch {
	case t.InCategory(chroma.Comment), t == chroma.GenericHeading:
		return Muted
	case t == chroma.GenericDeleted:
		return Bad
	case t == chroma.GenericInserted:
		return Good
	case t.InCategory(chroma.Keyword), t == chroma.GenericSubheading:
		return Special
	case t == chroma.NameBuiltin, t == chroma.NameFunction, t == chroma.NameVariable:
		return Accent
	case t.InCategory(chroma.Literal):
		return Literal
	}
	return Normal
}

// Language guesses a script's language from its name and its #! line.
func Language(name, text string) string {
	first, _, _ := strings.Cut(text, "\n")
	switch ext := filepath.Ext(name); {
	case ext == ".py", strings.Contains(first, "python"):
		return "python"
	case strings.HasSuffix(ext, "js"), strings.HasSuffix(ext, "ts"), strings.Contains(first, "node"):
		return "javascript"
	}
	return "bash"
}

// JSON shows text as indented JSON, or as it is if it is not JSON.
func JSON(text string, width int) string {
	if len(text) <= maxShown {
		if value, err := doc.ParseJSON([]byte(text), doc.Strict); err == nil {
			return Code(value.Pretty(), "json", width)
		}
	}
	return Code(text, "", width)
}

// Diffs shows each change under its file's name.
func Diffs(changes []workspace.Change, width int) string {
	const most = 50
	var blocks []string
	for _, change := range changes[:min(len(changes), most)] {
		blocks = append(blocks, Lines(Bold.Render(Line(change.Status+" "+change.Path, width)), Code(hunks(change), "diff", width)))
	}
	if len(changes) > most {
		blocks = append(blocks, Muted.Render("… and "+Plural(len(changes)-most, "more file")))
	}
	return Blocks(blocks...)
}

// hunks is a change's diff without the lines that name its file.
func hunks(change workspace.Change) string {
	mode, rest, ok := strings.Cut(change.Diff, "--- a/")
	if !ok {
		return change.Diff
	}
	_, rest, _ = strings.Cut(rest, "\n@@")
	return mode + "@@" + rest
}
