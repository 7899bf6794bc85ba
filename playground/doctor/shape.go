package doctor

import (
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// mendShape brings a file nearer to the one that the agent itself would write.
func (c *agentConfig) mendShape(at hooks.Place, root *doc.Node) (edits []Edit) {
	name, model := c.agent.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Script: "hook"}})
	path := c.path(at)
	text := c.text(path)
	if len(root.Members) == 0 || !model.Is(doc.Map) {
		return nil
	}
	if at.File == name {
		if inner := root.Get("hooks"); model.Get("hooks") == nil && inner.Is(doc.Map) && len(root.Members) == 1 {
			outdented := strings.ReplaceAll(text[inner.Start:inner.End], "\n"+indentOf(text, root.Members[0].Start), "\n")
			if !strings.Contains(text[root.Start:inner.Start]+text[inner.End:root.End], "/") { // a comment would be lost
				return []Edit{c.edit(path, root.Start, root.End, outdented)}
			}
		}
		if model.Get("hooks") != nil && root.Get("hooks") == nil {
			edits = c.wrapEvents(path, root)
		}
		for _, m := range model.Fields() {
			if m.Value.Is(doc.Number) && root.Get(m.Key) == nil {
				edits = append(edits, c.prepend(path, root, m.Key, m.Value))
			}
		}
	}
	if edits != nil {
		return edits
	}
	if model.Get("hooks") != nil {
		model = model.Get("hooks")
	}
	if root.Get("hooks") != nil {
		root = root.Get("hooks")
	}
	if grouped := model.Members[0].Value.Items[0].Get("hooks") != nil; grouped {
		for _, event := range root.Fields() {
			for _, group := range event.Value.Elements() {
				edits = append(edits, c.mendGroup(path, group)...)
			}
		}
	}
	return edits
}

// wrapEvents puts the events that end a file inside "hooks".
func (c *agentConfig) wrapEvents(path string, root *doc.Node) []Edit {
	isEvent := func(m doc.Member) bool { return slices.Contains(c.profile.EventNames(), m.Key) }
	first := slices.IndexFunc(root.Members, isEvent)
	if first < 0 || slices.ContainsFunc(root.Members[first:], func(m doc.Member) bool { return !isEvent(m) }) {
		return nil
	}
	text := c.text(path)
	start, end := root.Members[first].Start, root.Members[len(root.Members)-1].Value.End
	gap, step := gapBefore(text, start), indentOf(text, start)
	return []Edit{c.edit(path, start, end, `"hooks": {`+gap+step+strings.ReplaceAll(text[start:end], "\n", "\n"+step)+gap+"}")}
}

// mendGroup gives handlers their type, and a list to stand in.
func (c *agentConfig) mendGroup(path string, group *doc.Node) (edits []Edit) {
	untyped := func(handler *doc.Node) bool {
		return handler.Get("command").Is(doc.String) && handler.Get("type") == nil
	}
	for _, handler := range group.Get("hooks").Elements() {
		if untyped(handler) {
			edits = append(edits, c.prepend(path, handler, "type", doc.Value(hooks.CommandType)))
		}
	}
	if group.Get("hooks") != nil || group.Get("command") == nil {
		return edits
	}
	ofGroup := func(m doc.Member) bool { return slices.Contains(c.facts.GroupKeys, m.Key) }
	handler := group.Members[slices.IndexFunc(group.Members, func(m doc.Member) bool { return !ofGroup(m) }):]
	if slices.ContainsFunc(handler, ofGroup) {
		return nil
	}
	text := c.text(path)
	start, end := handler[0].Start, handler[len(handler)-1].Value.End
	body, gap := text[start:end], gapBefore(text, start)
	if untyped(group) {
		body = `"type": "command",` + gap + body
	}
	if !strings.Contains(gap, "\n") {
		return []Edit{c.edit(path, start, end, `"hooks": [{`+body+`}]`)}
	}
	step := strings.TrimPrefix(indentOf(text, start), indentOf(text, group.End-1))
	body = strings.ReplaceAll(body, "\n", "\n"+step+step)
	return []Edit{c.edit(path, start, end, `"hooks": [`+gap+step+"{"+gap+step+step+body+gap+step+"}"+gap+"]")}
}

// prepend adds a first key to an object, laid out like the one that follows.
func (c *agentConfig) prepend(path string, object *doc.Node, key string, value *doc.Node) Edit {
	at := object.Members[0].Start
	return c.edit(path, at, at, doc.Value(key).JSON()+": "+value.JSON()+","+gapBefore(c.text(path), at))
}

// remove takes a key out of an object that has others too.
func (c *agentConfig) remove(path string, object *doc.Node, key string) Edit {
	switch i := slices.IndexFunc(object.Fields(), func(m doc.Member) bool { return m.Key == key }); {
	case i < 0 || len(object.Members) < 2 || len(object.Members) != len(object.Fields()):
		return Edit{}
	case i == 0:
		return c.edit(path, object.Members[0].Start, object.Members[1].Start, "")
	default:
		return c.edit(path, object.Members[i-1].Value.End, object.Members[i].Value.End, "")
	}
}

// gapBefore is the line end and indent before an offset, or one space if it is in mid-line.
func gapBefore(text string, offset int) string {
	gap := text[len(strings.TrimRight(text[:offset], space)):offset]
	switch {
	case strings.Contains(gap, "\r\n"):
		return "\r\n" + indentOf(text, offset)
	case strings.Contains(gap, "\n"):
		return "\n" + indentOf(text, offset)
	}
	return " "
}

func indentOf(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
