package hooks

import (
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/shell"
)

// GroupFix says how to mend a mistake that ReadGroups finds.
const GroupFix = `Write each group as {"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}.`

// ReadGroups reads one event's list of matcher groups, the shape that most agents share. It returns the sound
// handlers and a mistake for each of the rest. check gives the agent's own reason to reject a handler, or "".
func ReadGroups(at Place, event doc.Member, check func(handler *doc.Node) string) (loaded []Hook, mistakes []Mistake) {
	mistake := func(line int, reason string) { mistakes = append(mistakes, Mistake{line, reason, GroupFix}) }
	if !event.Value.Is(doc.List) {
		mistake(event.Line, event.Key+" should be a list of groups")
	}
	for _, group := range event.Value.Elements() {
		matcher := group.Get("matcher")
		switch {
		case !group.Get("hooks").Is(doc.List):
			mistake(group.Line, `a group needs a "hooks" list to hold its handlers`)
			continue
		case matcher != nil && !matcher.Is(doc.String):
			mistake(matcher.Line, `"matcher" should be text`)
			continue
		}
		for _, handler := range group.Get("hooks").Items {
			if reason := check(handler); reason != "" {
				mistake(handler.Line, reason)
				continue
			}
			hook := Hook{
				Event: event.Key, Matcher: matcher.Str(), Type: handler.Get("type").Str(), Place: at.At(handler.Line),
				Timeout: handler.Get("timeout").Float(), Entry: handler, Group: group,
			}
			for _, key := range []string{"url", "prompt", "command"} {
				if text := handler.Get(key); text.Is(doc.String) {
					hook.Command, hook.Line = text.Text, text.Line
				}
			}
			loaded = append(loaded, hook)
		}
	}
	return loaded, mistakes
}

// WriteGroups is the reverse of ReadGroups, for all events.
func WriteGroups(p Profile, wirings []Wiring) *doc.Node {
	events := doc.Object()
	for _, w := range wirings {
		group := doc.Object()
		if len(w.Tools) > 0 {
			group = group.With("matcher", strings.Join(p.ToolNames(w.Tools...), "|"))
		}
		group = group.With("hooks", doc.Array(doc.Object("type", CommandType, "command", `"`+p.ProjectFolder()+`"/`+w.Script)))
		name := p.EventAt(w.Moment).Name
		events = events.With(name, doc.Array(append(events.Get(name).Elements(), group)...))
	}
	return events
}

// WriteEntries writes all events for an agent whose entries stand in no group. The key holds an entry's command.
func WriteEntries(p Profile, key string, wirings []Wiring) *doc.Node {
	events := doc.Object()
	for _, w := range wirings {
		command := w.Script
		if !strings.Contains(command, "/") {
			command = "./" + command
		}
		entry := doc.Object(key, shell.Quote(command))
		if len(w.Tools) > 0 {
			names := p.ToolNames(w.Tools...)
			if names == nil {
				continue // it has no tool of these kinds
			}
			entry = entry.With("matcher", strings.Join(names, "|"))
		}
		name := p.EventAt(w.Moment).Name
		events = events.With(name, doc.Array(append(events.Get(name).Elements(), entry)...))
	}
	return events
}
