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
	quotes   = "\"say \\\"hi\\\"\nto C:\\new\" 'é'"
	patience = 8 // how often in a row a Stop hook may object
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
func (t *trial) contrast(missed, twin event, at Place, rule string, severity Severity, message, advice string) bool {
	r := t.send(missed, false)
	if missed.change == nil && r.Fired {
		t.judge(r)
	}
	if !r.Fired || r.speaks() || r.Exit != 0 || r.TimedOut || r.Stdout != "" && parse(r.Stdout) == nil ||
		!t.send(twin, false).speaks() || !t.send(twin, false).speaks() || t.send(missed, false).speaks() {
		return false
	}
	t.fault(r, at, rule, severity, message, advice)
	return true
}

// compare varies the simplest event that the hook speaks on. If there is none, it looks for what the hook expects.
func (t *trial) compare() {
	spoken := slices.DeleteFunc(slices.Clone(t.seen), func(r reply) bool { return !r.speaks() })
	r := t.seen[0]
	if len(spoken) > 0 {
		r = slices.MinFunc(spoken, func(a, b reply) int { return len(a.text) - len(b.text) })
	} else if len(t.found) == 0 {
		t.tryOtherKeys()
	}
	e, at := r.event, t.decider(r)
	if r.speaks() {
		at = t.decider(t.traced(r))
	}
	if e.kind != "" || t.event.Moment == hooks.AtPrompt {
		t.tryHardInput(e, at, r.speaks())
	}
	if moved := e; t.event.Moment != hooks.AtStart && t.facts.FollowsCd {
		moved.folder = "src"
		t.contrast(moved, e, at, "relative-path", Warning, "It answers at the top of the project, and is silent on the same event in a subfolder.",
			"Start its paths with "+t.projectFolder()+".")
	}
	t.tryRelativePaths()
	t.tryOtherTools(r)
	if t.event.Moment == hooks.AtStop && r.Effect == hooks.Blocked {
		t.tryLoop(e, at)
	}
}

func (t *trial) tryHardInput(e event, at Place, spoken bool) {
	try := func(hard, twin event, severity Severity, what, advice string) {
		t.contrast(hard, twin, at, "fragile-input", severity, "It answers a plain event, and is silent on the same one with "+what+".", advice)
	}
	around := "%s\n%s\n%[1]s"
	if e.kind == hooks.ShellTool {
		around = "echo %s && %s"
	}
	const parser = "Read the event with a JSON parser, and pass it on with printf '%s', not echo."
	if spoken {
		try(e.saying(fmt.Sprintf(around, quotes, e.text)), e.saying(fmt.Sprintf(around, "hi", e.text)), Warning, "quotes, a backslash and a second line", parser)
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

// tryRelativePaths finds a test that holds for a relative path, which the agent does not send.
func (t *trial) tryRelativePaths() {
	relative := func(e event) event {
		e.change = func(payload *doc.Node) *doc.Node {
			return payload.Rewrite(func(text string) string {
				return strings.ReplaceAll(text, filepath.Join(t.host.Dir(), e.path), cmp.Or(strings.TrimPrefix(e.path, "src/"), e.path))
			})
		}
		return e
	}
	for _, r := range t.seen[:min(len(t.seen), maxWorded/2)] {
		if r.path == "" || r.path == ordinary(r.kind).path || r.speaks() || t.event.Moment == hooks.AfterTool || len(t.unreached()) == 0 {
			continue
		}
		if twin := t.send(relative(r.event), true); twin.speaks() && !t.send(relative(r.at(ordinary(r.kind).path)), false).speaks() &&
			t.contrast(r.at(strings.TrimPrefix(r.path, "src/")), relative(r.at(strings.TrimPrefix(r.path, "src/"))), t.decider(twin), "never-refuses", Warning,
				"Its test holds only for a relative path, and "+t.profile.Name+" sends an absolute one.", "Make the path relative to the project first.") {
			return
		}
	}
}

// tryOtherKeys finds a key that the hook reads and is not sent, by sending a real value under that name too.
func (t *trial) tryOtherKeys() {
	for _, r := range t.seen[:min(len(t.seen), maxWorded/2)] {
		var wrong []script.Use
		owners := map[string]*source{}
		for s, word := range each(t.parsedHook, func(s *source) []script.Use { return slices.Concat(s.Words, s.Identifiers) }) {
			meant := t.meantField(r.payload, []string{word.Name})
			if owners[word.Name] == nil && meant != nil && r.payload.Get(word.Name) == nil && !(t.names(meant[0]) && word.Name == meant[len(meant)-1]) {
				wrong, owners[word.Name] = append(wrong, word), s
			}
		}
		with := func(words ...script.Use) event {
			e := r.event
			e.change = func(payload *doc.Node) *doc.Node { return t.alias(payload, words) }
			return e
		}
		if wrong == nil || !t.send(with(wrong...), false).speaks() {
			continue
		}
		for _, word := range wrong { // the one that it cannot do without
			if s := owners[word.Name]; !t.send(with(slices.DeleteFunc(slices.Clone(wrong), func(u script.Use) bool { return u == word })...), false).speaks() {
				t.contrast(r.event, with(wrong...), s.place(word.Start), "wrong-field", Warning,
					fmt.Sprintf("It answers only if the event has %s where it looks for it, and %s sends none there.", word.Name, t.profile.Name),
					"Read "+strings.Join(t.meantField(r.payload, []string{word.Name}), ".")+".")
				return
			}
		}
	}
}

// alias adds to a payload, and to its tool's input, the value that each word stands for.
func (t *trial) alias(payload *doc.Node, words []script.Use) *doc.Node {
	real, input := payload, t.profile.Keys.Input
	for _, word := range words {
		value := real.Get(t.meantField(real, []string{word.Name})...)
		if payload = payload.With(word.Name, value); real.Get(input).Is(doc.Map) {
			payload = payload.With(input, payload.Get(input).With(word.Name, value))
		}
	}
	return payload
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
		dead := !spoken.speaks() && len(t.found) == 0 && t.guards() && len(t.refusals()) > 0 && !t.madeUp(spoken)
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
	for i := range patience {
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
	t.fault(r, at, "stop-loop", t.loopSeverity(), fmt.Sprintf("It objected %d times in a row, though %s showed that it had before.", patience, field), fmt.Sprintf(loopAdvice, field))
}
