package script

import (
	"slices"
	"strings"
)

// tracker follows the JSON on stdin through the names that hold it, or a part of it.
type tracker struct {
	*code
	raw   map[string]bool     // names and functions that give stdin's text
	paths map[string][]string // names and functions that give its value, and parameters as function(name
}

// methods end a path: they belong to the language, not to the payload.
var methods = strings.Fields("length keys items values")

func (c *code) fields() {
	t := tracker{code: c, raw: map[string]bool{}, paths: map[string][]string{}}
	// A function may be used above the place where it is written, so the early passes only learn names.
	for range 3 {
		c.Fields = nil
		for i := range c.tokens {
			t.noteRaw(i)
			if path, next := t.root(i); next > 0 {
				t.follow(i, next, path)
			}
		}
	}
}

func (t tracker) mentionsRaw(from, to int) bool {
	for i := from; i < to; i++ {
		if t.readsStdin(i) || t.isName(i) && t.raw[t.at(i).text] {
			return true
		}
	}
	return false
}

func (t tracker) noteRaw(i int) {
	name := t.at(i)
	gathers := t.match(i+1, "+=") > 0 || t.at(i+1).text == "." && t.at(i+2).text == "push"
	switch function := name.block.Within(Function); {
	case t.readsStdin(i) && function != nil && function.Name != "main":
		t.raw[function.Name] = true
	case !t.isName(i):
	case gathers && strings.Contains(t.Line(name.Start)+name.block.Header, "stdin"):
		t.raw[name.text] = true
	case t.at(i+1).text == "=" && t.mentionsRaw(i+2, t.end(i+2)) && !strings.Contains(strings.ToLower(t.source(i+2, t.end(i+2))), "json."):
		t.raw[name.text] = true
	}
}

// root reports whether an expression that gives part of the payload starts at i, and where it goes on.
func (t tracker) root(i int) (path []string, next int) {
	if arg := t.match(i, "json . load (", "json . loads (", "JSON . parse ("); arg > 0 && t.mentionsRaw(arg, t.at(arg-1).pair) {
		return []string{}, t.at(arg-1).pair + 1
	}
	if next := t.match(i, "Bun . stdin . json ( )"); next > 0 {
		return []string{}, next
	}
	name := t.at(i)
	if function := name.block.Within(Function); function != nil && t.isName(i) {
		if path, passed := t.paths[function.Name+"("+name.text]; passed && t.assigned[name.text] == nil {
			return path, i + 1
		}
	}
	path, known := t.paths[name.text]
	if !known || !t.isName(i) || t.at(i+1).text == "=" || t.shadowed(name) {
		return nil, 0
	} else if t.at(i+1).text == "(" {
		return path, t.at(i+1).pair + 1
	}
	return path, i + 1
}

// shadowed reports whether a name may hold something else here: as a parameter, or by another assignment.
func (t tracker) shadowed(name token) bool {
	for block := range name.block.Chain() {
		if (block.Kind == Function || strings.Contains(block.Header, "=>") || strings.HasPrefix(strings.TrimSpace(block.Header), "for")) &&
			block.Name != name.text && slices.Contains(pieces.FindAllString(block.Header, -1), name.text) {
			return true
		}
	}
	values := slices.DeleteFunc(slices.Clone(t.assigned[name.text]), func(i int) bool { return t.match(i, "None", "null", "{ }") > 0 })
	return len(values) > 1
}

// follow reads the keys after a root, and sees what the result is given to.
func (t tracker) follow(start, i int, path []string) {
	for depth := len(path); ; {
		key, next := t.step(i)
		if key == "" {
			if len(path) > depth {
				t.record(t.span(start, i), path)
			}
			break
		}
		path, i = append(slices.Clone(path), key), next
	}
	if t.at(start-1).text == "await" {
		start--
	}
	if i != t.end(start) && t.match(i, "or { }", "|| { }", "?? { }", "if") == 0 {
		return
	}
	switch target, function := t.at(start-2), t.at(start).block.Within(Function); {
	case t.at(start-1).text == "return" && function != nil:
		t.paths[function.Name] = path
	case t.at(start-1).text == "(" && t.isName(start-2):
		t.pass(target.text, path)
	case t.at(start-1).text != "=":
	case t.at(start-3).text == ":" && t.isName(start-4) && !t.at(start-2).first: // a name with its type
		t.paths[t.at(start-4).text] = path
	case target.text == "}":
		t.destructure(target.pair, path)
	case t.isName(start - 2):
		t.paths[target.text] = path
	}
}

// pass gives a path to the first parameter of a function that is called in one place alone.
func (t tracker) pass(function string, path []string) {
	if strings.Count(t.Text, function+"(") != 2 {
		return
	}
	for i := range t.tokens {
		if parameter := t.match(i, "def "+function+" (", "function "+function+" ("); parameter > 0 {
			t.paths[function+"("+t.at(parameter).text] = path
		}
	}
}

func (t tracker) record(at Span, path []string) {
	t.Fields = append(t.Fields, Field{at, path, lineStart(t.Text, at.Start)})
}

// step reads one .key, ["key"] or .get("key").
func (t tracker) step(i int) (key string, next int) {
	dot := t.at(i).text == "." || t.at(i).text == "?."
	if dot {
		i++
	}
	switch name := t.at(i).text; {
	case name == "[" && t.at(i).pair == i+2 && t.at(i+3).text != "=":
		key, next = t.at(i+1).value, i+3
	case dot && name == "get" && t.at(i+1).text == "(":
		key, next = t.at(i+2).value, t.at(i+1).pair+1
	case dot && t.Language == JavaScript && t.at(i+1).text != "(" && t.at(i+1).text != "=" && !slices.Contains(methods, name):
		key, next = name, i+1
	}
	if strings.Contains(key, Hole) || next <= i {
		return "", 0
	}
	return key, next
}

// destructure reads a pattern such as { tool_input: { command }, cwd }.
func (t tracker) destructure(open int, path []string) {
	for key := open + 1; key < t.at(open).pair && t.isName(key); key = t.end(key) + 1 {
		inner, name := append(slices.Clone(path), t.at(key).text), key
		t.record(t.at(key).Span, inner)
		if t.at(key+1).text == ":" {
			name += 2
		}
		if t.at(name).text == "{" {
			t.destructure(name, inner)
		} else {
			t.paths[t.at(name).text] = inner
		}
	}
}
