package claude

import (
	"cmp"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

const wrapFix = `Put the events inside "hooks": {…}.`

// readEvents reads a map of events, as settings, plugins and front matter all have. It records the entries that are
// skipped. If a mistake costs all the hooks, it returns none.
func readEvents(c *hooks.Config, at hooks.Place, events *doc.Node) (loaded []hooks.Hook, _ *hooks.Mistake) {
	if events.Is(doc.List) || events.Get("hooks").Is(doc.List) {
		return nil, &hooks.Mistake{
			Line: cmp.Or(events.Get("hooks"), events).Line, Reason: `"hooks" holds a group where the names of events should be`,
			Fix: `Put the group in a list under an event, such as "PreToolUse".`,
		}
	}
	for _, event := range events.Fields() {
		if _, known := profile.Event(event.Key); !known {
			c.DropUnknown(at.At(event.Line), profile, event.Key)
			continue
		}
		sound, mistakes := hooks.ReadGroups(at, event, checkHandler)
		if mistakes != nil && guards(event.Key) && event.Value.Given() {
			mistakes[0].Reason += ", and under " + event.Key + " one bad entry is enough"
			return nil, &mistakes[0]
		}
		c.DropMistakes(at, hooks.Observed, hooks.EntrySkipped, mistakes...)
		for _, hook := range sound {
			hook.Async = hook.Entry.Get("async").True()
			if args := hook.Entry.Get("args"); args != nil {
				hook.Args = append([]string{}, args.Strings()...)
			}
			loaded = append(loaded, hook)
		}
	}
	return loaded, nil
}

func notUnderHooks(event doc.Member) hooks.Mistake {
	return hooks.Mistake{Line: event.Line, Reason: event.Key + ` is not directly under the "hooks" key`, Fix: wrapFix}
}

// noteUnwrapped reports the events at the top of a file, where they are not read.
func noteUnwrapped(c *hooks.Config, file hooks.File) {
	for _, m := range file.Root.Fields() {
		if _, isEvent := profile.Event(m.Key); isEvent {
			c.Drop(file.At(m.Line), hooks.BadShape, hooks.Observed, m.Key+` is outside the "hooks" key, so it is not read.`, wrapFix)
		}
	}
}

// holdsEvents reports whether a file has any of the program's events, wrapped or not.
func holdsEvents(root *doc.Node) bool {
	holds := func(event string) bool { return root.Get(event) != nil || root.Get("hooks", event) != nil }
	return root != nil && slices.ContainsFunc(profile.EventNames(), holds)
}
