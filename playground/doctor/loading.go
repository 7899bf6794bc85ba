package doctor

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// loadingLab teaches what does not load.
const loadingLab = "never-loads"

// dropped reports something that did not load. The loader's fault is the rule's name.
func (c *agentConfig) dropped(d hooks.Dropped) Finding {
	f := Finding{Rule: string(d.Fault), Severity: Error, File: d.File, Line: d.Line, Message: d.Reason, Lab: loadingLab, Agent: c.profile.ID, Hooks: []Concern{}, Basis: d.Basis}
	path := c.path(d.Place)
	root, _ := doc.ParseJSON([]byte(c.text(path)), doc.Lenient)
	switch f.Fix = d.Fix; {
	case d.Fault == hooks.BadShape && c.facts.Rereads && borrows(c.profile, d.Place, agents.All):
		f.Severity = Warning
	case d.Fault != hooks.WrongPlace && borrows(c.profile, d.Place, agents.All) && d.Fault != hooks.BadSyntax:
		f.Severity = Note // it may be right for the agent whose file it is
	case d.Fault == hooks.Untrusted:
		// The step is a note while it lies ahead of each user, and more once this user's own records show it missing.
		withheld := func(h hooks.Hook) bool { return h.Place == d.Place && h.Unapproved != "" }
		f.Severity = severityIf(slices.ContainsFunc(c.config.Hooks, withheld), Warning, Note)
	case d.Fault == hooks.Disabled || d.Fault == hooks.Shadowed:
		f.Severity = Warning
	case d.Fault == hooks.BadSyntax:
		f.fix(d.Fix, c.mendSyntax(path, root)...)
	case d.Fault == hooks.UnknownEvent:
		c.renameEvent(&f, path, root)
	case d.Fault == hooks.BadShape && root != nil:
		f.fix(d.Fix, c.mendShape(d.Place, root)...)
	}
	return f
}

// mendSyntax saves a file as UTF-8, or takes out its trailing commas. Comments are people's words, and stay.
func (c *agentConfig) mendSyntax(path string, root *doc.Node) (edits []Edit) {
	text := c.text(path)
	if isUTF16(text) {
		decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(text)
		if err != nil {
			return nil
		}
		return []Edit{c.edit(path, 0, len(text), decoded)}
	}
	var visit func(n *doc.Node)
	visit = func(n *doc.Node) {
		children := slices.Clone(n.Items)
		for _, m := range n.Members {
			children = append(children, m.Value)
		}
		for i, child := range children {
			visit(child)
			if rest := strings.TrimLeft(text[child.End:], space); i == len(children)-1 && strings.HasPrefix(rest, ",") {
				edits = append(edits, c.edit(path, len(text)-len(rest), len(text)-len(rest)+1, ""))
			}
		}
	}
	if _, err := doc.ParseJSON([]byte(text), doc.Dialect{BOM: true, TrailingCommas: true}); err == nil {
		visit(root)
	}
	return edits
}

const space = " \t\r\n"

var separators = regexp.MustCompile(`[-_ .]`)

func bare(name string) string { return strings.ToLower(separators.ReplaceAllString(name, "")) }

// renameEvent mends an event's name where it is a small slip, or another agent's name for the same moment.
func (c *agentConfig) renameEvent(f *Finding, path string, root *doc.Node) {
	events := root
	if root.Get("hooks").Is(doc.Map) {
		events = root.Get("hooks")
	}
	for _, m := range events.Fields() {
		if _, known := c.profile.Event(m.Key); known || m.Line != f.Line || !strings.Contains(f.Message, m.Key) {
			continue
		}
		if name := c.eventFor(m.Key); name != "" && events.Get(name) == nil {
			f.fix("Rename it "+name+".", c.edit(path, m.Start, m.Start+len(doc.Value(m.Key).JSON()), doc.Value(name).JSON()))
		}
	}
}

func (c *agentConfig) eventFor(written string) string {
	for _, name := range c.profile.EventNames() {
		if bare(name) == bare(written) {
			return name
		}
	}
	for _, other := range agents.All {
		if event, known := other.Profile().Event(written); known && event.Moment != hooks.Aside && other.Profile().EventAt(event.Moment) == event {
			return c.profile.EventAt(event.Moment).Name
		} else if known {
			return "" // its payload differs, so a new name is not enough
		}
	}
	return slipFor(written, c.profile.EventNames())
}
