package doc

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
)

const (
	// maxValues bounds what aliases can expand a small file to.
	maxValues = 1_000_000
	// valueSize is how many bytes of text count as one more value.
	valueSize = 32
)

func parseYAML(text string) (*Node, error) {
	spaced, tabs, err := hideTabs(text)
	if err != nil {
		return nil, err
	}
	tokens, err := tokenise(spaced)
	if err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		return nil, yamlError(text, located.GetToken().Position.Line, located.GetMessage())
	} else if err != nil {
		return nil, Errorf(1, "it is not valid YAML: %v", err)
	}
	var root *Node
	r := yamlReader{anchors: map[string]anchor{}, tabs: tabs}
	for _, d := range file.Docs {
		if d.Body == nil || d.Body.Type() == ast.DirectiveType {
			continue
		}
		if root != nil {
			return nil, Errorf(d.Body.GetToken().Position.Line, "a second YAML document starts here; keep one to a file")
		}
		if root, err = r.node(d.Body, 0); err != nil {
			return nil, err
		}
	}
	if root == nil {
		return nil, Errorf(1, "it is empty")
	}
	return root, nil
}

func yamlError(text string, line int, message string) error {
	lines := strings.Split(text, "\n")
	switch at := lines[min(max(line, 1), len(lines))-1]; {
	case strings.HasPrefix(strings.TrimLeft(at, " "), "\t"):
		message = "the line is indented with a tab; YAML needs spaces"
	case strings.HasPrefix(at, "```"):
		message = "the line is a Markdown fence; remove the lines with ```"
	case strings.Contains(at, "\u00a0"):
		message += "; the line has a no-break space, so type its spaces again"
	}
	return Errorf(line, "it is not valid YAML: %s", message)
}

type anchor struct {
	node   *Node
	values int
}

type yamlReader struct {
	anchors map[string]anchor
	values  int
	tabs    hiddenTabs
}

func (r *yamlReader) node(from ast.Node, depth int) (*Node, error) {
	if from == nil || from.GetToken() == nil {
		return Value(nil), nil
	}
	line := from.GetToken().Position.Line
	if depth > maxDepth {
		return nil, tooDeep(line)
	}
	if err := r.count(1, line); err != nil {
		return nil, err
	}
	switch from := from.(type) {
	case *ast.MappingNode:
		return r.mapping(from.Values, line, depth)
	case *ast.MappingValueNode:
		return r.mapping([]*ast.MappingValueNode{from}, line, depth)
	case *ast.SequenceNode:
		n := &Node{Kind: List, Line: line}
		for _, value := range from.Values {
			item, err := r.node(value, depth+1)
			if err != nil {
				return nil, err
			}
			n.Items = append(n.Items, item)
		}
		return n, nil
	case *ast.AnchorNode:
		before := r.values
		n, err := r.node(from.Value, depth)
		r.anchors[from.Name.GetToken().Value] = anchor{n, r.values - before}
		return n, err
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		a, ok := r.anchors[name]
		if !ok {
			return nil, Errorf(line, "*%s names no anchor; put text that starts with * in quotes", name)
		}
		return a.node, r.count(a.values, line)
	case *ast.TagNode:
		return nil, Errorf(line, "YAML tags are not supported; put text that starts with ! in quotes")
	}
	n := scalar(from)
	n.Line, n.Text = line, r.tabs.restore(n.Text)
	return n, r.count(len(n.Text)/valueSize, line)
}

func (r *yamlReader) count(values, line int) error {
	if r.values += values; r.values > maxValues {
		return Errorf(line, "it expands to more than %d values; split it", maxValues)
	}
	return nil
}

func scalar(from ast.Node) *Node {
	spelling := from.GetToken().Value
	switch from := from.(type) {
	case *ast.NullNode:
		return Value(nil)
	case *ast.BoolNode:
		return Value(from.Value)
	case *ast.LiteralNode:
		return Value(from.Value.Value)
	case *ast.IntegerNode, *ast.FloatNode:
		// Spellings that JSON lacks, such as 0755, stay text.
		if n, err := ParseJSON([]byte(spelling), Strict); err == nil {
			return n
		}
	}
	return Value(spelling)
}

func (r *yamlReader) mapping(pairs []*ast.MappingValueNode, line, depth int) (*Node, error) {
	n := &Node{Kind: Map, Line: line}
	for _, pair := range pairs {
		value, err := r.node(pair.Value, depth+1)
		if err != nil {
			return nil, err
		}
		key := pair.Key.GetToken()
		switch pair.Key.(type) {
		case *ast.MergeKeyNode:
			err = merge(n, value, key.Position.Line)
		case *ast.MappingKeyNode, *ast.AnchorNode, *ast.AliasNode, *ast.TagNode:
			err = Errorf(key.Position.Line, "a key should be plain text; put it in quotes")
		default:
			n.Members = append(n.Members, Member{Key: r.tabs.restore(key.Value), Value: value, Line: key.Position.Line})
			err = r.count(len(key.Value)/valueSize, key.Position.Line)
		}
		if err != nil {
			return nil, err
		}
	}
	n.Members = n.Fields()
	return n, nil
}

// merge puts the keys of one object, or of a list of them, beneath those that n has.
func merge(n, from *Node, line int) error {
	objects := from.Items
	if !from.Is(List) {
		objects = []*Node{from}
	}
	var beneath []Member
	for _, object := range slices.Backward(objects) {
		if !object.Is(Map) {
			return Errorf(line, "<< takes an object or a list of objects, not %s", object.Kind)
		}
		beneath = append(beneath, object.Members...)
	}
	n.Members = append(beneath, n.Members...)
	return nil
}
