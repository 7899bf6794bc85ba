package mutate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/workspace"
)

// config is one hook's entry in its configuration file.
type config struct {
	*finder
	hook       *hook
	file, text string
	// path leads from the top of the file to the entry, whatever shape the agent gives the file.
	path []*doc.Node
}

// readConfig is nil if the hook's entry cannot be changed.
func (f *finder) readConfig(h *hook) *config {
	path := workspace.Abs(f.site.Project, h.File)
	file, ok := f.place(path)
	if !ok {
		return nil
	}
	data, _ := doc.ReadFile(path)
	root, _ := doc.ParseJSON(data, doc.Lenient)
	c := &config{finder: f, hook: h, file: file, text: string(data), path: pathTo(h.Entry, root)}
	if len(c.path) < 2 {
		f.skip(file, "only hooks that are wired in JSON can be rewired")
		return nil
	}
	return c
}

func pathTo(target, from *doc.Node) []*doc.Node {
	if target == nil || from == nil {
		return nil
	} else if from.Start == target.Start && from.End == target.End {
		return []*doc.Node{from}
	}
	children := slices.Clone(from.Items)
	for _, m := range from.Members {
		children = append(children, m.Value)
	}
	for _, child := range children {
		if rest := pathTo(target, child); rest != nil {
			return append([]*doc.Node{from}, rest...)
		}
	}
	return nil
}

func (c *config) entry() *doc.Node { return c.path[len(c.path)-1] }

// record adds a mutant. Its sentence goes on from the name of the hook, and its detail goes into the id.
func (c *config) record(kind Kind, detail, about string, patches ...script.Patch) {
	about = fmt.Sprintf("The %s hook %s %s.", c.hook.Event, quote(c.hook.name), about)
	line := lineAt(c.text, patches[0].Start)
	m := Mutant{Kind: kind, About: about, File: c.file, Line: line, Before: c.text, Patches: patches}
	c.add(c.hook, m, strings.TrimSuffix(c.hook.Event+"-"+slug(c.hook.name)+"-"+slug(detail), "-"))
}

// essentials are the keys of an entry that say what to run, or that no short session would miss.
var essentials = strings.Fields("type command bash powershell exec args prompt url matcher timeout timeoutSec statusMessage description name")

func (c *config) mutate() {
	unwire := removeChild(c.path[len(c.path)-2], c.entry())
	c.record(Unwire, "", "is taken out", unwire)
	c.changeEvent(unwire)
	c.changeMatcher()
	for _, m := range c.entry().Members {
		if !slices.Contains(essentials, m.Key) {
			c.record(DropOption, m.Key, "loses its "+quote(m.Key), removeChild(c.entry(), m.Value))
		}
	}
	for _, value := range append([]*doc.Node{c.hook.CommandNode()}, c.entry().Get("args").Elements()...) {
		if c.hook.Args != nil && value.Is(doc.String) && c.hook.canMove(c.site) && projectDir.MatchString(value.Text) {
			relative := projectDir.ReplaceAllString(value.Text, ".")
			c.record(RelativePath, "", "is given a relative path", setValue(value, relative))
		}
	}
}

// wrongMoments are where a hook is most like its old self, and no use.
var wrongMoments = map[hooks.Moment]hooks.Moment{
	hooks.BeforeTool: hooks.AfterTool, hooks.AfterTool: hooks.BeforeTool, hooks.AtEnd: hooks.AtStart,
	hooks.AtStart: hooks.AtEnd, hooks.AtPrompt: hooks.AtEnd, hooks.AtStop: hooks.AtEnd, hooks.Aside: hooks.AtEnd,
}

func (c *config) changeEvent(unwire script.Patch) {
	target := c.hook.profile.EventAt(wrongMoments[c.hook.event.Moment])
	for _, e := range slices.Backward(c.hook.profile.Events) {
		if e.Moment == target.Moment && e.Only == c.hook.event.Only {
			target = e
		}
	}
	// An agent that reads another's file renames its events. Moving those is left to the file's own agent.
	depth := slices.IndexFunc(c.path, func(n *doc.Node) bool { return slices.Contains(c.path, n.Get(c.hook.Event)) })
	if depth < 0 || target.Name == "" {
		return
	}
	events, alone := c.path[depth], c.alone(depth+1)
	add := replace(events.Start+1, events.Start+1, doc.Value(target.Name).JSON()+": "+alone.JSON()+",")
	if list := events.Get(target.Name); list.Is(doc.List) && alone.Is(doc.List) {
		add = setValue(list, doc.Array(slices.Concat(list.Items, alone.Items)...))
	}
	c.record(ChangeEvent, "", "is moved to "+target.Name, unwire, add)
}

// alone is a value on the path, with the other hooks taken out of it.
func (c *config) alone(depth int) *doc.Node {
	node := c.path[depth]
	if node == c.entry() {
		return node
	}
	for _, m := range node.Members {
		if m.Value == c.path[depth+1] {
			return node.With(m.Key, c.alone(depth+1))
		}
	}
	return doc.Array(c.alone(depth + 1))
}

func (c *config) changeMatcher() {
	if c.hook.event.Subject == "" && c.hook.event.Word == "" {
		return // the agent ignores it
	}
	owner := c.entry()
	if c.hook.Group != nil {
		group := pathTo(c.hook.Group, c.path[0])
		owner = group[len(group)-1]
	}
	matcher := owner.Get("matcher")
	set := func(kind Kind, detail, text string) {
		patch := replace(owner.Start+1, owner.Start+1, `"matcher": `+doc.Value(text).JSON()+", ")
		if matcher != nil {
			patch = setValue(matcher, text)
		}
		c.record(kind, detail, "gets the matcher "+quote(text), patch)
	}
	text := matcher.Str()
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		if c.hook.event.OnTool() && c.hook.event.Only == "" {
			for _, tool := range c.hook.profile.ToolNames(hooks.ShellTool, hooks.WriteTool) {
				set(NarrowMatcher, tool, tool)
			}
		}
		return
	}
	c.record(WidenMatcher, "", "loses its matcher", removeChild(owner, matcher))
	if lower := strings.ToLower(text); lower != text {
		set(MisspellMatcher, "", lower)
	} else {
		set(MisspellMatcher, "", strings.ToUpper(text))
	}
	for _, group := range alternatives(text) {
		for i, name := range group {
			set(NarrowMatcher, text[name.Start:name.End], patched(text, without(group, i)))
		}
	}
}

func setValue(node *doc.Node, value any) script.Patch {
	return replace(node.Start, node.End, doc.Value(value).JSON())
}

// removeChild takes an item out of a list, or a member out of an object.
func removeChild(parent, child *doc.Node) script.Patch {
	var spans []script.Span
	for _, item := range parent.Items {
		spans = append(spans, script.Span{Start: item.Start, End: item.End})
	}
	for _, m := range parent.Members {
		spans = append(spans, script.Span{Start: m.Start, End: m.Value.End})
	}
	if len(spans) == 1 {
		return replace(spans[0].Start, parent.End-1, "")
	}
	return without(spans, slices.IndexFunc(spans, func(s script.Span) bool { return s.End == child.End }))
}
