package doc

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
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
	if err := checkBrackets(data); err != nil {
		return nil, err
	}
	// A closing line comment needs a line end.
	value, err := hujson.Parse(append(slices.Clip(data), '\n'))
	if err != nil {
		return nil, syntaxError(err, bytes.Count(bytes.TrimRight(data, " \t\r\n"), []byte("\n"))+1)
	}
	r := jsonReader{dialect: dialect}
	for i, c := range data {
		if c == '\n' {
			r.lineEnds = append(r.lineEnds, i)
		}
	}
	n := r.node(value)
	if r.err != nil {
		return nil, r.err
	}
	return n, nil
}

func syntaxError(err error, lastLine int) error {
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	parts := strings.SplitN(err.Error(), ": ", 3)
	reason := strings.Replace(parts[len(parts)-1], "unexpected EOF", "the text ends too soon", 1)
	return Errorf(min(line, lastLine), "it is not valid JSON: %.200s", reason)
}

// checkBrackets refuses nesting that would exhaust a recursive parser.
func checkBrackets(data []byte) error {
	depth, line, inString := 0, 1, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\n':
			line, inString = line+1, false
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case bytes.HasPrefix(data[i:], []byte("//")):
			comment, _, _ := bytes.Cut(data[i:], []byte("\n"))
			i += len(comment) - 1
		case bytes.HasPrefix(data[i:], []byte("/*")):
			comment, _, _ := bytes.Cut(data[i+2:], []byte("*/"))
			i, line = i+len("/**/")+len(comment)-1, line+bytes.Count(comment, []byte("\n"))
		case c == '[' || c == '{':
			if depth++; depth > maxDepth {
				return tooDeep(line)
			}
		case c == ']' || c == '}':
			depth = max(depth-1, 0)
		}
	}
	return nil
}

type jsonReader struct {
	dialect  Dialect
	lineEnds []int
	err      error
}

func (r *jsonReader) line(offset int) int {
	before, _ := slices.BinarySearch(r.lineEnds, offset)
	return before + 1
}

func (r *jsonReader) refuse(offset int, reason string) {
	if r.err == nil {
		r.err = Errorf(r.line(offset), "%s", reason)
	}
}

// gap checks the white space and comments that start at an offset.
func (r *jsonReader) gap(extra hujson.Extra, offset int) {
	if i := bytes.IndexByte(extra, '/'); i >= 0 && !r.dialect.Comments {
		r.refuse(offset+i, "it has a comment, which JSON does not allow")
	}
}

// last checks the end of an object or list. Only a trailing comma leaves AfterExtra set.
func (r *jsonReader) last(v hujson.Value) {
	if v.AfterExtra != nil && !r.dialect.TrailingCommas {
		r.refuse(v.EndOffset, "it has a trailing comma, which JSON does not allow")
	}
}

func (r *jsonReader) node(v hujson.Value) *Node {
	n := &Node{Line: r.line(v.StartOffset), Start: v.StartOffset, End: v.EndOffset}
	r.gap(v.BeforeExtra, v.StartOffset-len(v.BeforeExtra))
	switch value := v.Value.(type) {
	case *hujson.Object:
		n.Kind = Map
		for _, m := range value.Members {
			key := r.node(m.Name)
			n.Members = append(n.Members, Member{Key: key.Text, Value: r.node(m.Value), Line: key.Line, Start: key.Start})
		}
		if len(value.Members) > 0 {
			r.last(value.Members[len(value.Members)-1].Value)
		}
		r.gap(value.AfterExtra, v.EndOffset-1-len(value.AfterExtra))
	case *hujson.Array:
		n.Kind = List
		for _, item := range value.Elements {
			n.Items = append(n.Items, r.node(item))
		}
		if len(value.Elements) > 0 {
			r.last(value.Elements[len(value.Elements)-1])
		}
		r.gap(value.AfterExtra, v.EndOffset-1-len(value.AfterExtra))
	case hujson.Literal:
		n.Kind, n.Text = literal(value)
	}
	r.gap(v.AfterExtra, v.EndOffset)
	return n
}

func literal(l hujson.Literal) (Kind, string) {
	switch l.Kind() {
	case '"':
		return String, l.String()
	case 't', 'f':
		return Bool, string(l)
	case 'n':
		return Null, ""
	}
	return Number, string(l)
}
