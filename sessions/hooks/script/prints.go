package script

import (
	"regexp"
	"strings"

	"hooklab/sessions/doc"
)

var importsSys = regexp.MustCompile(`(?m)^import (\w+, *)*sys\b`)

func (c *code) print(i int) {
	next := c.match(i, "print (", "console . log (", "console . info (", "sys . stdout . write (", "process . stdout . write (", "json . dump (")
	stderr := c.match(i, "console . error (", "console . warn (", "sys . stderr . write (", "process . stderr . write (")
	if next = max(next, stderr); next == 0 {
		return
	}
	closing := max(c.at(next-1).pair, next)
	p := Print{Span: c.span(i, closing+1), Block: c.at(i).block, Stderr: stderr > 0}
	dumps := c.at(i).text == "json"
	for arg := c.end(next); c.at(arg).text == ","; arg = c.end(arg + 1) {
		if target := c.source(arg+1, c.end(arg+1)); c.at(arg+1).text == "file" || dumps && arg == c.end(next) {
			if p.Stderr = strings.Contains(target, "stderr"); !p.Stderr && !strings.Contains(target, "stdout") {
				return
			}
			dumps = true
		}
	}
	switch last := c.at(closing - 1); {
	case dumps || closing == next:
	case c.at(i).text == "console":
		p.ToStderr = &Patch{c.at(i + 2).Span, "error"}
	case c.at(i+2).text == "stdout":
		p.ToStderr = &Patch{c.at(i + 2).Span, "stderr"}
	case last.text != "," && importsSys.MatchString(c.Text):
		end := c.span(next, closing).End
		p.ToStderr = &Patch{Span{end, end}, ", file=sys.stderr"}
	}
	encoded := c.at(i).text == "json"
	if inner := c.match(next, "json . dumps (", "JSON . stringify ("); inner > 0 {
		next, encoded = inner, true
	}
	next = c.resolve(next)
	p.Literal = c.span(next, c.end(next))
	switch value := c.value(next); {
	case value.Is(doc.Map) && encoded:
		p.Text = value.JSON()
	case value.Is(doc.Map) || encoded:
		p.Text = Hole
	default:
		p.Text = value.Text
	}
	c.Prints = append(c.Prints, p)
}

// resolve follows a name to its value, if it has just one that is not changed afterwards.
func (c *code) resolve(i int) int {
	if name := c.at(i).text; len(c.assigned[name]) == 1 && !c.changed[name] && c.end(i) == i+1 {
		return c.assigned[name][0]
	}
	return i
}

// value is the literal at i, with a Hole for whatever is computed.
func (c *code) value(i int) *doc.Node {
	t, end := c.at(i), c.end(i)
	switch single := end == i+1; {
	case t.quoted && (single || c.span(i, end).End == t.End):
		return doc.Value(t.value)
	case t.quoted:
		return doc.Value(t.value + Hole)
	case single && (strings.EqualFold(t.text, "true") || strings.EqualFold(t.text, "false")):
		return doc.Value(strings.EqualFold(t.text, "true"))
	case single && (t.text == "None" || t.text == "null"):
		return doc.Value(nil)
	case t.text != "{" || t.pair != end-1:
		return doc.Value(Hole)
	}
	object := doc.Object()
	for key := i + 1; key < t.pair; key = c.end(key) + 1 {
		switch k := c.at(key); {
		case (k.quoted || c.Language == JavaScript) && c.at(key+1).text == ":":
			object = object.With(k.value+k.text, c.value(key+2))
		case c.Language == JavaScript && c.isName(key) && c.end(key) == key+1:
			object = object.With(k.text, Hole)
		default: // a spread or a computed key
			return doc.Value(Hole)
		}
	}
	return object
}
