package doctor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
)

const (
	quotes      = "\"say \\\"hi\\\"\nto C:\\new\" 'é'"
	stopsInARow = 8 // how often in a row a Stop hook may object
)

var sizeLimit = regexp.MustCompile(`\d{5}|1024|\d_000|1e[4-6]`)

// runsItsInput sends a harmless command substitution. A hook that runs it is sent none of its own words, which may be harmful.
func (t *trial) runsItsInput(e event) bool {
	mark := filepath.Join(t.host.Dir(), ".hooklab-ran")
	r := t.try(e.saying(fmt.Sprintf(`echo %s $(: >%q) '$(: >%[2]q)'`, quotes, mark)), false)
	_, err := t.host.Site.Files.Stat(mark)
	if err == nil {
		t.fault(r, t.decider(t.traced(r)), "runs-its-input", Error, "It hands the event's text to a shell, so a $(…) there runs before anyone has allowed it.",
			"Pass the text as a quoted argument or on stdin, never as code.")
	}
	return err == nil
}

// contrast reports a fault if the hook passes over one event and speaks on its twin. Each is sent twice, since a hook may keep count.
func (t *trial) contrast(missed, twin event, at Place, rule string, severity Severity, message, advice string) {
	r := t.send(missed, false)
	if missed.change == nil && r.Fired {
		t.judge(r)
	}
	if !r.Fired || r.speaks() || r.Exit != 0 || r.TimedOut || r.Stdout != "" && parse(r.Stdout) == nil ||
		!t.send(twin, false).speaks() || !t.send(twin, false).speaks() || t.send(missed, false).speaks() {
		return
	}
	t.fault(r, at, rule, severity, message, advice)
}

// compare varies the simplest event that the hook speaks on. If there is none, it looks for what the hook expects.
func (t *trial) compare() {
	t.tryRelativePaths()
	spoken := slices.DeleteFunc(slices.Clone(t.seen), func(r reply) bool { return !r.speaks() })
	r := t.seen[0]
	if len(spoken) > 0 {
		r = slices.MinFunc(spoken, func(a, b reply) int { return len(a.text) - len(b.text) })
	} else if len(t.found) == 0 && (len(t.unreached()) > 0 || !t.acts()) {
		t.tryOtherKeys()
	}
	e, at := r.event, t.decider(r)
	if r.speaks() {
		at = t.decider(t.traced(r))
	}
	if e.kind != "" || t.event.Moment == hooks.AtPrompt {
		t.tryHardInput(e, at, r)
	}
	if moved := e; t.event.Moment != hooks.AtStart && t.facts.FollowsCd {
		moved.folder = "src"
		t.contrast(moved, e, at, "relative-path", Warning, "It answers at the top of the project, and is silent on the same event in a subfolder.",
			"Start its paths with "+t.projectFolder()+".")
	}
	t.tryOtherTools(r)
	if t.event.Moment == hooks.AtStop && r.Effect == hooks.Blocked {
		t.tryLoop(e, at)
	}
}

func (t *trial) tryHardInput(e event, at Place, r reply) {
	spoken := r.speaks()
	try := func(hard, twin event, severity Severity, what, advice string) {
		severity = severityIf(r.Effect == hooks.Rewrote, Note, severity) // a rewrite may keep to simple calls on purpose
		t.contrast(hard, twin, at, "fragile-input", severity, "It answers a plain event, and is silent on the same one with "+what+".", advice)
	}
	around := "%s\n%s\n%[1]s"
	if e.kind == hooks.ShellTool {
		around = "echo %s && %s"
	}
	const parser = "Read the event with a JSON parser, and pass it on with printf '%s', not echo."
	if spoken {
		try(e.saying(fmt.Sprintf(around, quotes, e.text)), e.saying(fmt.Sprintf(strings.ReplaceAll(around, "\n", " "), "hi", e.text)), Warning, "quotes, a backslash and a second line", parser)
	}
	if spoken && e.kind == hooks.ShellTool {
		try(e.saying(e.text+" "+quotes), e.saying(e.text+" hi"), Warning, "quotes, a backslash and a second line", parser)
	}
	if dir, name := filepath.Split(e.path); name != "" {
		try(e.at(dir+"my "+name), e.at(dir+"my_"+name), Warning, "a space in the path", "Put the path in double quotes wherever it is used.")
	}
	if e.kind != hooks.ReadTool {
		lines := map[bool]int{false: 256, true: 24}[e.kind == hooks.ShellTool] // no command is a megabyte long
		severity := severityIf(t.matches(sizeLimit), Note, Warning)            // it may pass over long texts on purpose
		try(e.saying(e.text+strings.Repeat("\n# "+strings.Repeat("word ", 820), lines)), e.saying(e.text+"\n# word"), severity, "a long text",
			"Read all of the input. Under pipefail, do not pipe into grep -q or head; and do not pass the text as an argument.")
	}
}

// tryRelativePaths finds a test that holds only for a relative path, which the agent does not send.
func (t *trial) tryRelativePaths() {
	relative := func(e event) event {
		e.change = func(payload *doc.Node) *doc.Node {
			return payload.Rewrite(strings.NewReplacer(filepath.Join(t.host.Dir(), e.path), e.path).Replace)
		}
		return e
	}
	for _, r := range t.seen[:min(len(t.seen), maxWorded/2)] {
		if !filepath.IsLocal(r.path) || r.path == ordinary(r.kind).path || r.speaks() || !t.guards() || len(t.unreached()) == 0 {
			continue
		}
		e := r.at(strings.TrimPrefix(r.path, "src/"))
		if t.send(relative(e), false).speaks() && !t.send(relative(e.at("sample.txt")), false).speaks() {
			t.contrast(e, relative(e), t.decider(t.send(relative(e), true)), "never-refuses", Warning,
				"Its test holds only for a relative path, and "+t.profile.Name+" sends an absolute one.", "Make the path relative to the project first.")
			return
		}
	}
}

// tryOtherKeys finds a key that the hook reads and is not sent, by sending a real value under that name too.
func (t *trial) tryOtherKeys() {
	for _, r := range t.seen[:min(len(t.seen), maxWorded/2)] {
		var keys []string
		places := map[string]Place{}
		for s, word := range each(t.parsedHook, func(s *source) []script.Use { return slices.Concat(s.Words, s.Identifiers) }) {
			for _, key := range strings.Split(cmp.Or(jqPath.FindString(word.Name), word.Name), ".") {
				if !slices.Contains(keys, key) && t.valueFor(r.payload, key) != nil {
					keys, places[key] = append(keys, key), s.place(word.Start)
				}
			}
		}
		if keys == nil || !t.send(t.withKeys(r.event, keys), false).speaks() {
			continue
		}
		for i, key := range keys { // the one that it cannot do without
			if !t.send(t.withKeys(r.event, slices.Concat(keys[:i], keys[i+1:])), false).speaks() {
				t.contrast(r.event, t.withKeys(r.event, keys), places[key], "wrong-field", Warning,
					fmt.Sprintf("It answers only if the event has %s where it looks for it, and %s sends none there.", key, t.profile.Name), stdinAdvice)
				return
			}
		}
	}
}

// valueFor is the part of a payload that a key stands for, unless the payload has that very key.
func (t *trial) valueFor(payload *doc.Node, key string) *doc.Node {
	switch meant := t.meantField(payload, []string{key}); {
	case payload.Get(key) != nil:
	case key == t.profile.Keys.Input && t.event.Only != "":
		return payload
	case meant != nil:
		return payload.Get(meant...)
	}
	return nil
}

// withKeys adds some keys to an event's payload, and to its tool's input.
func (t *trial) withKeys(e event, keys []string) event {
	e.change = func(sent *doc.Node) *doc.Node {
		payload, input := sent, t.profile.Keys.Input
		for _, key := range keys {
			if payload = payload.With(key, t.valueFor(sent, key)); sent.Get(input).Is(doc.Map) {
				payload = payload.With(input, payload.Get(input).With(key, t.valueFor(sent, key)))
			}
		}
		return payload
	}
	return e
}

// tryOtherTools finds a tool that the script deals with and the matcher keeps from it, and one whose text it does not read.
func (t *trial) tryOtherTools(spoken reply) {
	edit, _ := t.profile.Tool(t.call(ordinary(hooks.EditTool), "/").Tool)
	if missed := spoken.event; spoken.speaks() && missed.kind == hooks.WriteTool && t.guards() && slices.Contains(t.kinds(), hooks.EditTool) && edit.New != "" && !t.names(edit.New) && !t.names(t.profile.Keys.Tool) {
		missed.kind = hooks.EditTool
		t.contrast(missed, spoken.event, t.decider(t.traced(spoken)), "wrong-field", Warning, "It refuses a text that is written, and passes the same text in an edit.", "Read "+edit.New+" too.")
	}
	t.host.Only[0].Matcher = ""
	for _, kind := range toolKinds {
		tool := t.call(ordinary(kind), "/").Tool
		named := t.anySource(func(s *source) bool {
			return slices.ContainsFunc(s.Words, func(u script.Use) bool { return u.Name == tool })
		})
		wired := slices.ContainsFunc(t.config.Hooks, func(h hooks.Hook) bool {
			return h.Event == t.hook.Event && h.Text() == t.hook.Text() && t.agent.Matches(h.Matcher, tool)
		})
		dead := !spoken.speaks() && len(t.found) == 0 && t.guards() && len(t.refusals()) > 0 && !t.madeUp(spoken) &&
			(kind == hooks.ShellTool) != (spoken.kind == hooks.ShellTool)
		if wired || t.event.Subject != t.profile.Keys.Tool || !named && !dead || t.send(ordinary(kind), false).speaks() {
			continue
		}
		events := t.worded(kind)
		for _, e := range events[:min(len(events), 4)] {
			if r := t.send(e, false); r.speaks() {
				t.fault(r, Place{}, "matcher-too-narrow", Warning, "The script has an answer for "+tool+", but the matcher never sends it that tool.", "Add "+tool+" to the matcher.")
				break
			}
		}
	}
	t.host.Only[0].Matcher = t.hook.Matcher
}

// tryLoop tells a Stop hook, again and again, that it has sent the agent back before.
func (t *trial) tryLoop(e event, at Place) {
	field := t.facts.LoopField
	var r reply
	for i := range stopsInARow {
		e.change = func(payload *doc.Node) *doc.Node {
			if payload.Get(field).Is(doc.Number) {
				return payload.With(field, i+1)
			}
			return payload.With(field, true)
		}
		if r = t.send(e, false); r.Effect != hooks.Blocked || field == "" {
			return
		}
	}
	t.fault(r, at, "stop-loop", t.loopSeverity(), fmt.Sprintf("It objected %d times in a row, though %s showed that it had before.", stopsInARow, field), fmt.Sprintf(loopAdvice, field))
}
