package doc

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// ParseTOML reads a TOML file. A date becomes text. Its errors are of type *Error.
func ParseTOML(data []byte) (*Node, error) {
	data = bytes.TrimPrefix(data, []byte(bom))
	// The decoder knows all that is forbidden, such as a table defined twice, and the parser knows the lines.
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		line := 1
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = located.Position()
		}
		return nil, Errorf(line, "it is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	r := tomlReader{line: 1, children: map[tomlKey]*Node{}}
	root := &Node{Kind: Map, Line: 1}
	r.Reset(data)
	for table := root; r.NextExpression(); {
		switch expression := r.Expression(); expression.Kind {
		case unstable.KeyValue:
			r.assign(table, expression)
		case unstable.ArrayTable:
			list := r.descend(root, expression)
			table = &Node{Kind: Map, Line: r.line}
			list.Kind, list.Items = List, append(list.Items, table)
		default:
			table = r.descend(root, expression)
		}
	}
	if deep := deeperThan(root, maxDepth); deep != nil {
		return nil, tooDeep(deep.Line)
	}
	return root, nil
}

type tomlReader struct {
	unstable.Parser
	line, offset int // of the latest key or value
	children     map[tomlKey]*Node
}

type tomlKey struct {
	table *Node
	name  string
}

// advance counts the lines up to a node. Not every kind of node knows where it is.
func (r *tomlReader) advance(to *unstable.Node) {
	if offset := int(to.Raw.Offset); offset > r.offset {
		r.line, r.offset = r.line+bytes.Count(r.Data()[r.offset:offset], []byte("\n")), offset
	}
}

// descend follows an expression's dotted key, and makes the tables that are not there yet.
func (r *tomlReader) descend(table *Node, expression *unstable.Node) *Node {
	for parts := expression.Key(); parts.Next(); {
		if r.advance(parts.Node()); table.Is(List) {
			table = table.Items[len(table.Items)-1]
		}
		key := tomlKey{table, string(parts.Node().Data)}
		if r.children[key] == nil {
			r.children[key] = &Node{Kind: Map, Line: r.line}
			table.Members = append(table.Members, Member{Key: key.name, Value: r.children[key], Line: r.line})
		}
		table = r.children[key]
	}
	return table
}

func (r *tomlReader) assign(table *Node, pair *unstable.Node) {
	r.fill(r.descend(table, pair), pair.Value())
}

func (r *tomlReader) fill(n *Node, value *unstable.Node) {
	r.advance(value)
	switch n.Line = r.line; value.Kind {
	case unstable.InlineTable:
		n.Kind = Map
		for pairs := value.Children(); pairs.Next(); {
			r.assign(n, pairs.Node())
		}
	case unstable.Array:
		n.Kind = List
		for items := value.Children(); items.Next(); {
			n.Items = append(n.Items, new(Node))
			r.fill(n.Items[len(n.Items)-1], items.Node())
		}
	case unstable.Bool:
		n.Kind, n.Text = Bool, string(value.Data)
	case unstable.Integer:
		whole, _ := strconv.ParseInt(string(value.Data), 0, 64)
		n.Kind, n.Text = Number, strconv.FormatInt(whole, 10)
	case unstable.Float:
		if n.Kind, n.Text = Number, strings.NewReplacer("_", "", "+", "").Replace(string(value.Data)); strings.Contains(n.Text, "n") {
			n.Kind = String // JSON has no inf or nan
		}
	default:
		n.Kind, n.Text = String, string(value.Data)
	}
}

// deeperThan finds a value that lies more than some levels below a node.
func deeperThan(n *Node, levels int) *Node {
	if levels < 0 {
		return n
	}
	children := slices.Clone(n.Items)
	for _, m := range n.Members {
		children = append(children, m.Value)
	}
	for _, child := range children {
		if deep := deeperThan(child, levels-1); deep != nil {
			return deep
		}
	}
	return nil
}

// TOML writes an object as a TOML file. That has no null, so such keys are left out.
func (n *Node) TOML() (string, error) {
	data, err := toml.Marshal(n.plain())
	return string(data), err
}

func (n *Node) plain() any {
	switch n.Kind {
	case Map:
		table := map[string]any{}
		for _, m := range n.Members {
			if m.Value != nil && !m.Value.Is(Null) {
				table[m.Key] = m.Value.plain()
			}
		}
		return table
	case List:
		items := []any{}
		for _, item := range n.Items {
			items = append(items, item.plain())
		}
		return items
	case Number:
		if whole, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
			return whole
		}
		return n.Float()
	case Bool:
		return n.True()
	default:
		return n.Text
	}
}
