package doc

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Dialect says which departures from standard JSON a reader accepts.
type Dialect struct {
	BOM, Comments, TrailingCommas bool
}

// The two ends of the range of dialects.
var (
	Strict  = Dialect{}
	Lenient = Dialect{BOM: true, Comments: true, TrailingCommas: true}
)

const bom = "\uFEFF"

// ParseJSON reads one JSON value. Its errors are of type *Error.
func ParseJSON(data []byte, dialect Dialect) (*Node, error) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return nil, Errorf(1, "it is saved as UTF-16; save it as UTF-8")
	case bytes.HasPrefix(data, []byte(bom)) && !dialect.BOM:
		return nil, Errorf(1, "it starts with a byte order mark; save it as plain UTF-8")
	case bytes.HasPrefix(data, []byte(bom)):
		// Spaces in its place keep every offset true.
		data = slices.Concat(bytes.Repeat([]byte(" "), len(bom)), data[len(bom):])
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, Errorf(1, "it is empty")
	}
	r := jsonReader{data: data, line: 1, large: len(data) > MaxSize}
	standard, err := r.standardise(dialect)
	if err != nil {
		return nil, err
	}
	r.decoder = jsontext.NewDecoder(bytes.NewBuffer(standard), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	n, err := r.node()
	if err != nil {
		return nil, r.syntaxError(err)
	}
	if rest := bytes.TrimLeft(standard[n.End:], jsonSpace); len(rest) > 0 {
		after, _ := utf8.DecodeRune(rest)
		return nil, Errorf(r.lineOf(len(data)-len(rest)), "it is not valid JSON: invalid character %q after top-level value", after)
	}
	if r.departure != nil {
		return nil, r.departure
	}
	return n, nil
}

const jsonSpace = " \t\r\n"

// maxItems bounds the nodes made for the lists in a text larger than any file, which is to say a hook's output.
// A node takes a hundred bytes, and an item as few as two.
const maxItems = 200_000

type jsonReader struct {
	data    []byte
	decoder *jsontext.Decoder
	large   bool
	nodes   int
	// departure is the first thing that the dialect does not allow. A mistake that no dialect allows is reported first.
	departure error

	offset, line int // the last place that lineAt was asked for
}

// lineAt gives the line of an offset, which may not be before the last one.
func (r *jsonReader) lineAt(offset int) int {
	r.line += bytes.Count(r.data[r.offset:offset], []byte("\n"))
	r.offset = offset
	return r.line
}

// standardise writes spaces over comments and trailing commas, so every offset stays true.
// It refuses nesting that would exhaust a recursive reader.
func (r *jsonReader) standardise(dialect Dialect) ([]byte, error) {
	data := slices.Clone(r.data)
	blank := func(from, to int, allowed bool, what string) {
		if !allowed && r.departure == nil {
			r.departure = Errorf(r.lineOf(from), "it has %s, which JSON does not allow", what)
		}
		copy(data[from:to], bytes.Repeat([]byte(" "), to-from))
	}
	depth, inString := 0, false
	last, beforeLast := -1, -1 // where the two latest tokens start
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case inString && c == '\\':
			i++
		case inString:
			inString = c != '"' && c != '\n'
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
		case c == '/' && commentSize(data[i:]) > 0:
			blank(i, i+commentSize(data[i:]), dialect.Comments, "a comment")
		case c == '/':
			return data, nil // the decoder will refuse it
		default:
			switch c {
			case '[', '{':
				depth++
			case ']', '}':
				depth--
				if beforeLast >= 0 && data[last] == ',' && !strings.ContainsRune("[{,:", rune(data[beforeLast])) {
					blank(last, last+1, dialect.TrailingCommas, "a trailing comma")
				}
			}
			if depth > maxDepth {
				return nil, tooDeep(r.lineOf(i))
			}
			inString, last, beforeLast = c == '"', i, last
		}
	}
	return data, nil
}

// commentSize is the length of the comment that a text starts with, or zero.
func commentSize(text []byte) int {
	if bytes.HasPrefix(text, []byte("//")) {
		comment, _, _ := bytes.Cut(text, []byte("\n"))
		return len(comment)
	}
	if inside, opens := bytes.CutPrefix(text, []byte("/*")); opens {
		if size := bytes.Index(inside, []byte("*/")); size >= 0 {
			return size + len("/**/")
		}
	}
	return 0
}

// lineOf gives the line of any offset.
func (r *jsonReader) lineOf(offset int) int { return 1 + bytes.Count(r.data[:offset], []byte("\n")) }

func (r *jsonReader) syntaxError(err error) error {
	offset := len(bytes.TrimRight(r.data, jsonSpace))
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return Errorf(r.lineOf(offset), "it is not valid JSON: the text ends too soon")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = min(offset, int(syntax.ByteOffset)), syntax.Err
	}
	return Errorf(r.lineOf(offset), "it is not valid JSON: %.200s", err.Error())
}

func (r *jsonReader) node() (*Node, error) {
	r.nodes++
	if kind := r.decoder.PeekKind(); kind == '{' || kind == '[' {
		return r.container()
	}
	text, err := r.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	end := int(r.decoder.InputOffset())
	n := &Node{Kind: Number, Line: r.lineAt(end - len(text)), Start: end - len(text), End: end}
	switch text.Kind() {
	case '"':
		n.Kind = String
		text, _ = jsontext.AppendUnquote(nil, text) // its one complaint is invalid UTF-8, which it replaces
	case 't', 'f':
		n.Kind = Bool
	case 'n':
		n.Kind, text = Null, nil
	default:
	}
	n.Text = string(text)
	return n, nil
}

func (r *jsonReader) container() (*Node, error) {
	opening, err := r.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	start := int(r.decoder.InputOffset()) - 1
	n := &Node{Kind: Map, Line: r.lineAt(start), Start: start}
	fill := r.members
	if opening.Kind() == '[' {
		n.Kind, fill = List, r.items
	}
	if err = fill(n); err == nil {
		_, err = r.decoder.ReadToken()
	}
	n.End = int(r.decoder.InputOffset())
	return n, err
}

func (r *jsonReader) members(n *Node) error {
	for r.decoder.PeekKind() != '}' {
		key, err := r.node()
		if err != nil {
			return err
		}
		value, err := r.node()
		if err != nil {
			return err
		}
		n.Members = append(n.Members, Member{Key: key.Text, Value: value, Line: key.Line, Start: key.Start})
	}
	return nil
}

func (r *jsonReader) items(n *Node) error {
	var rest []byte
	for r.decoder.PeekKind() != ']' {
		if r.large && r.nodes > maxItems {
			text, err := r.decoder.ReadValue()
			if err != nil {
				return err
			}
			rest = append(append(rest, ','), text...)
			continue
		}
		item, err := r.node()
		if err != nil {
			return err
		}
		n.Items = append(n.Items, item)
	}
	if rest != nil {
		n.Items = append(n.Items, &Node{Kind: unread, Text: string(rest[1:])})
	}
	return nil
}
