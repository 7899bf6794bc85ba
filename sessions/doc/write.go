package doc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
)

// Object builds an object from keys and values given in turn.
func Object(pairs ...any) *Node {
	n := &Node{Kind: Map}
	for i := 0; i+1 < len(pairs); i += 2 {
		n.Members = append(n.Members, Member{Key: fmt.Sprint(pairs[i]), Value: Value(pairs[i+1])})
	}
	return n
}

// Array builds a list.
func Array[T any](items ...T) *Node {
	n := &Node{Kind: List}
	for _, item := range items {
		n.Items = append(n.Items, Value(item))
	}
	return n
}

// Value wraps a node, string, number, boolean or nil. Anything else becomes its text.
func Value(v any) *Node {
	switch v := v.(type) {
	case nil:
		return &Node{Kind: Null}
	case *Node:
		if v == nil {
			return &Node{Kind: Null}
		}
		return v
	case bool:
		return &Node{Kind: Bool, Text: strconv.FormatBool(v)}
	case int, int64, uint64:
		return &Node{Kind: Number, Text: fmt.Sprint(v)}
	case float64:
		return &Node{Kind: Number, Text: strconv.FormatFloat(v, 'f', -1, 64)}
	default:
		return &Node{Kind: String, Text: fmt.Sprint(v)}
	}
}

// JSON is the value on one line, as JavaScript's JSON.stringify writes it.
func (n *Node) JSON() string {
	var b bytes.Buffer
	n.write(&b)
	return b.String()
}

// Pretty is the value as indented JSON.
func (n *Node) Pretty() string {
	var b bytes.Buffer
	if json.Indent(&b, []byte(n.JSON()), "", "  ") != nil {
		return n.JSON()
	}
	return b.String()
}

// MarshalJSON implements json.Marshaler.
func (n *Node) MarshalJSON() ([]byte, error) { return []byte(n.JSON()), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (n *Node) UnmarshalJSON(data []byte) error {
	parsed, err := ParseJSON(data, Strict)
	if err == nil {
		*n = *parsed
	}
	return err
}

func (n *Node) write(b *bytes.Buffer) {
	switch {
	case n == nil || n.Kind == Null:
		b.WriteString("null")
	case n.Kind == String:
		quote(b, n.Text)
	case n.Kind == List:
		b.WriteByte('[')
		for i, item := range n.Items {
			if i > 0 {
				b.WriteByte(',')
			}
			item.write(b)
		}
		b.WriteByte(']')
	case n.Kind == Map:
		b.WriteByte('{')
		for i, m := range n.Members {
			if i > 0 {
				b.WriteByte(',')
			}
			quote(b, m.Key)
			b.WriteByte(':')
			m.Value.write(b)
		}
		b.WriteByte('}')
	default:
		b.WriteString(n.Text)
	}
}

// quote leaves <, > and & alone: hooks that grep their input must find them.
func quote(b *bytes.Buffer, s string) {
	enc := json.NewEncoder(b)
	enc.SetEscapeHTML(false)
	if enc.Encode(s) == nil {
		b.Truncate(b.Len() - len("\n"))
	}
}
