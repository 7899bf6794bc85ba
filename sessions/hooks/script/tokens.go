package script

import (
	"regexp"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// token is a word, mark or whole string of Python or JavaScript. Comments have none.
type token struct {
	Span
	text   string // as written; empty for a string
	quoted bool
	value  string // of a string
	pair   int    // for a bracket, the index of the other one
	first  bool   // it starts a line
	block  *Block
}

var (
	pieces      = regexp.MustCompile(`[\pL\d_$]+|\.\.\.|\?\.|\?\?|=>|[=!]==?|[-+<>]=|\|\||&&|\*\*|\S`)
	stringEdges = regexp.MustCompile("(?s)^([a-zA-Z]{0,2})(?:\"\"\"(.*)\"\"\"|'''(.*)'''|[\"'`](.*)[\"'`])$")
	unescape    = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, `'`)
)

// tokenise splits code. What a string interpolates follows that string, in brackets of its own.
func tokenise(language Language, text string) []token {
	stream, err := lexers.Get(string(language)).Tokenise(&chroma.TokeniseOptions{State: "root"}, text)
	if err != nil {
		return nil
	}
	var tokens []token
	var outer []int   // the strings that hold the present interpolation
	open, at := -1, 0 // the string being read, and the offset
	for _, t := range stream.Tokens() {
		span := Span{min(at, len(text)), min(at+len(t.Value), len(text))}
		at += len(t.Value)
		switch interpolates := t.Type == chroma.LiteralStringInterpol; {
		case t.Value == "" || t.Type.InCategory(chroma.Comment):
		case interpolates && open >= 0 && (t.Value == "{" || t.Value == "${"):
			tokens[open].value += Hole
			tokens, outer, open = append(tokens, token{Span: span, text: "("}), append(outer, open), -1
		case interpolates && len(outer) > 0 && (open < 0 || t.Value == "}"):
			tokens, open, outer = append(tokens, token{Span: span, text: ")"}), outer[len(outer)-1], outer[:len(outer)-1]
		case t.Type.InSubCategory(chroma.LiteralString):
			if open < 0 {
				tokens, open = append(tokens, token{Span: span, quoted: true}), len(tokens)
			}
			tokens[open].value, tokens[open].End = tokens[open].value+t.Value, span.End
		default:
			open = -1
			tokens = appendCode(tokens, text, span)
		}
	}
	link(tokens, text)
	return tokens
}

// appendCode splits a stretch of code in one way for both languages, whatever the lexer made of it.
func appendCode(tokens []token, text string, span Span) []token {
	if n := len(tokens) - 1; n >= 0 && !tokens[n].quoted && tokens[n].End == span.Start && tokens[n].text == text[tokens[n].Start:span.Start] {
		tokens, span.Start = tokens[:n], tokens[n].Start
	}
	for _, at := range pieces.FindAllStringIndex(text[span.Start:span.End], -1) {
		piece := Span{span.Start + at[0], span.Start + at[1]}
		tokens = append(tokens, token{Span: piece, text: text[piece.Start:piece.End]})
	}
	return tokens
}

// link pairs brackets, marks the starts of lines and unquotes strings.
func link(tokens []token, text string) {
	var opened []int
	end := 0
	for i := range tokens {
		t := &tokens[i]
		t.pair, t.first = i, i == 0 || t.Start > end && strings.Contains(text[end:t.Start], "\n")
		end = max(end, t.End)
		switch t.text {
		case "(", "[", "{":
			opened = append(opened, i)
		case ")", "]", "}":
			if n := len(opened) - 1; n >= 0 {
				t.pair, tokens[opened[n]].pair, opened = opened[n], i, opened[:n]
			}
		case "":
			if parts := stringEdges.FindStringSubmatch(t.value); parts != nil {
				t.value = unescape.Replace(parts[2] + parts[3] + parts[4])
				if strings.ContainsAny(parts[1], "fF") {
					t.value = strings.NewReplacer("{{", "{", "}}", "}").Replace(t.value)
				}
			}
		}
	}
}

// Token is a word, mark or whole string of Python or JavaScript.
type Token struct {
	Span
	Text  string // empty for a string or a regular expression
	Pair  int    // for a bracket, the index of the other one; otherwise its own
	First bool   // it starts a line
}

// Tokens splits Python or JavaScript, leaving out comments. What a string interpolates follows it, in brackets.
func (s *Script) Tokens() (tokens []Token) {
	for _, t := range tokenise(s.Language, strings.ToValidUTF8(s.Text, "?")) {
		tokens = append(tokens, Token{t.Span, t.text, t.pair, t.first})
	}
	return tokens
}
