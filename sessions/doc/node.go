// Package doc reads JSON, YAML and TOML into one tree that keeps key order and line
// numbers. Payloads need the order, and error messages need the lines.
package doc

import (
	"slices"
	"strconv"
)

// Kind is the type of a value, worded for use in a message.
type Kind string

// The kinds of value that JSON has.
const (
	Null   Kind = "null"
	Bool   Kind = "true or false"
	Number Kind = "a number"
	String Kind = "text"
	List   Kind = "a list"
	Map    Kind = "an object"
)

// unread stands last in a huge list, and its text is the JSON of all the items past maxItems.
const unread Kind = "more items"

// Node is one value. Its methods accept a nil node, which stands for an absent
// value, and none of them changes the node.
type Node struct {
	Kind    Kind
	Text    string // a string's content, or a number's or boolean's spelling
	Items   []*Node
	Members []Member

	Line       int
	Start, End int // byte offsets in the file; JSON only
}

// Member is one key of an object.
type Member struct {
	Key   string
	Value *Node
	Line  int
	Start int // byte offset of the key's opening quote; JSON only
}

// Get follows keys down the tree. Of two equal keys the last counts, as in JavaScript.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil {
			return nil
		}
		members := n.Members
		n = nil
		for _, m := range members {
			if m.Key == key {
				n = m.Value
			}
		}
	}
	return n
}

// Is reports whether the value is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Given reports whether the value is present, and is not null.
func (n *Node) Given() bool { return n != nil && n.Kind != Null }

// Str is the content of a string, and empty for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// True reports whether the value is the boolean true.
func (n *Node) True() bool { return n.Is(Bool) && n.Text == "true" }

// False reports whether the value is the boolean false. An absent value is not.
func (n *Node) False() bool { return n.Is(Bool) && n.Text == "false" }

// Float is the value of a number, and zero for anything else.
func (n *Node) Float() float64 {
	if !n.Is(Number) {
		return 0
	}
	f, _ := strconv.ParseFloat(n.Text, 64)
	return f
}

// Elements are the items of a list.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Strings are the strings in a list.
func (n *Node) Strings() []string {
	var all []string
	for _, item := range n.Elements() {
		if item.Is(String) {
			all = append(all, item.Text)
		}
	}
	return all
}

// Fields are an object's members as JavaScript sees them: a repeated key keeps
// its first place and its last value.
func (n *Node) Fields() []Member {
	if n == nil {
		return nil
	}
	var fields []Member
	places := make(map[string]int, len(n.Members))
	for _, m := range n.Members {
		if i, seen := places[m.Key]; seen {
			fields[i] = m
			continue
		}
		places[m.Key] = len(fields)
		fields = append(fields, m)
	}
	return fields
}

// Texts are an object's values as text, by key.
func (n *Node) Texts() map[string]string {
	texts := map[string]string{}
	for _, m := range n.Fields() {
		texts[m.Key] = m.Value.Text
	}
	return texts
}

// Merge returns an object with the keys of over written over those of n.
func (n *Node) Merge(over *Node) *Node {
	both := &Node{Kind: Map, Members: slices.Concat(n.Fields(), over.Fields())}
	both.Members = both.Fields()
	return both
}

// With returns the object with further keys and values, given in turn as for Object.
func (n *Node) With(pairs ...any) *Node { return n.Merge(Object(pairs...)) }

// Without returns the object less one key.
func (n *Node) Without(key string) *Node {
	return &Node{Kind: Map, Members: slices.DeleteFunc(n.Fields(), func(m Member) bool { return m.Key == key })}
}

// Only returns the object with no more than some of its keys.
func (n *Node) Only(keys ...string) *Node {
	return &Node{Kind: Map, Members: slices.DeleteFunc(n.Fields(), func(m Member) bool { return !slices.Contains(keys, m.Key) })}
}

// Rewrite returns a copy with every string and key passed through change.
func (n *Node) Rewrite(change func(string) string) *Node {
	if n == nil {
		return nil
	}
	out := *n
	if n.Kind == String {
		out.Text = change(n.Text)
	}
	out.Items = slices.Clone(n.Items)
	for i, item := range out.Items {
		out.Items[i] = item.Rewrite(change)
	}
	out.Members = slices.Clone(n.Members)
	for i, m := range out.Members {
		out.Members[i].Key, out.Members[i].Value = change(m.Key), m.Value.Rewrite(change)
	}
	return &out
}
