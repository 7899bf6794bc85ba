package doctor

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"hooklab/sessions/coverage"
	"hooklab/sessions/doc"
	"hooklab/sessions/engine"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

const (
	runLimit  = 10 * time.Second // for one event
	hookLimit = 90 * time.Second // for all of a hook's, after which it gets no more
	maxWorded = 20               // events made of its words, for each kind of call
)

// trial is one hook being run.
type trial struct {
	*parsedHook
	ctx           context.Context
	host          hooks.Host
	conversations map[hooks.Folder]*engine.Conversation
	traces        string // a folder for recordings
	recording     *coverage.Recording
	tracing       bool

	sent  int
	spent time.Duration
	seen  []reply // to the real events that it was explored with
	err   error
}

// reply is what came of an event. Its run has not fired if the hook's filters passed it over.
type reply struct {
	event
	*hooks.Run
	payload, input, rewritten *doc.Node
	trace                     coverage.Report
}

func (r reply) speaks() bool { return speaks(r.Run) }

// line is the text of one that was traced.
func (r reply) line(file string, number int) string {
	lines := strings.Split(r.trace.File(file).Text, "\n")
	return lines[max(0, min(number, len(lines))-1)]
}

// Run sends events to one hook, in a view of its project that is then thrown away. If it falls short, gap says how.
func Run(ctx context.Context, s Subject, view workspace.Site) (found []Finding, gap string, err error) {
	if s.Hook.Type != hooks.CommandType {
		return nil, "A hook of type " + s.Hook.Type + " is not run.", nil
	}
	t := &trial{parsedHook: s.parse(), ctx: ctx, conversations: map[hooks.Folder]*engine.Conversation{}}
	if t.traces, err = workspace.TempDir(); err != nil {
		return nil, "", err
	}
	defer workspace.RemoveAll(t.traces)
	hook := s.Hook
	hook.Async, hook.Skill, hook.Subagent = false, "", ""
	hook.Dir, hook.Plugin = workspace.ReplacePath(hook.Dir, s.Site.Project, view.Project), workspace.ReplacePath(hook.Plugin, s.Site.Project, view.Project)
	t.host = hooks.Host{Site: view, Options: hooks.Options{Cwd: s.Dir}, Group: view.NewGroup(), Cap: runLimit, Only: []hooks.Hook{hook}, Instrument: t.instrument}
	defer t.host.Group.Close()
	t.host.Loaded = new(t.host.Load(s.Agent))
	t.explore()
	for _, conversation := range t.conversations {
		conversation.Release()
	}
	if t.spent > hookLimit || slices.ContainsFunc(t.seen, func(r reply) bool { return r.TimedOut }) {
		gap = fmt.Sprintf("The hook at line %d ran out of time, so it was sent only some events.", hook.Line)
	} else if t.seen == nil {
		gap = fmt.Sprintf("No event that was tried fired the hook at line %d.", hook.Line)
	}
	return t.take(""), gap, cmp.Or(ctx.Err(), t.err)
}

// explore sends ordinary events, then the hook's own words until it has given each of its answers, then hard ones.
func (t *trial) explore() {
	kinds := t.kinds()
	for _, kind := range kinds {
		if t.try(ordinary(kind), false).TimedOut || t.runsItsInput(ordinary(kind)) {
			return
		}
	}
	for i, kind := range kinds {
		events := t.worded(kind)
		if i > 0 && kinds[i-1] != hooks.ShellTool && len(t.unreached()) == 0 {
			break
		}
		for n, e := range events[:min(len(events), maxWorded)] {
			if t.seen != nil && n > 0 && len(t.unreached()) == 0 && !t.refusedAll() && (n > 2 || slices.ContainsFunc(t.seen, reply.speaks)) {
				break
			}
			t.try(e, true)
		}
	}
	if t.seen != nil {
		t.compare()
		t.judgeAll()
	}
}

func (t *trial) refusedAll() bool {
	return t.guards() && !slices.ContainsFunc(t.seen, func(r reply) bool { return r.Effect != hooks.Blocked })
}

// try sends a real event, and judges the reply.
func (t *trial) try(e event, traced bool) reply {
	r := t.send(e, traced)
	if r.Fired {
		t.seen = append(t.seen, r)
		t.judge(r)
	}
	return r
}

func (t *trial) send(e event, traced bool) reply {
	r := reply{event: e, Run: &hooks.Run{}}
	if t.spent > hookLimit || t.ctx.Err() != nil {
		return r
	}
	files, dir := t.host.Site.Files, t.host.Dir()
	if t.conversations[e.folder] == nil {
		host := t.host
		host.Options.Subfolder = e.folder
		t.err = cmp.Or(t.err, files.MkdirAll(host.WorkDir()))
		t.conversations[e.folder] = engine.Start(t.ctx, t.agent, &host)
	}
	// After a call, its file is there. One that the project has already is left as it is.
	if path := filepath.Join(dir, e.path); e.path != "" && t.event.Moment == hooks.AfterTool && files.Contains(dir, path) {
		if _, err := files.Lstat(path); err != nil && files.Write(path, e.text) == nil {
			defer func() { _ = files.Remove(path) }() // the hook may have moved it
		}
	}
	conversation, call := t.conversations[e.folder], t.call(e, dir)
	r.payload, r.input = t.fillIn(conversation.Sample(t.event.Name, call), e), call.Input
	t.tracing, t.recording = traced, nil
	out := conversation.Send(t.event.Name, r.payload.JSON()+t.profile.LineEnd, call)
	for _, run := range out.Runs() {
		r.Run, r.rewritten, t.spent = run, out.Rewritten, t.spent+run.Process.Duration
	}
	if t.recording != nil {
		if report, err := t.recording.Report(r.Process); err == nil {
			r.trace = *report
		}
	}
	return r
}

// fillIn puts an event's text where a sample has a prompt, a message or a command's output.
func (t *trial) fillIn(payload *doc.Node, e event) *doc.Node {
	for _, m := range payload.Fields() {
		switch text := m.Value.Str(); {
		case text == hooks.DefaultPrompt || text == hooks.DefaultSay:
			payload = payload.With(m.Key, e.text)
		case m.Key == t.event.Subject && e.kind == "" && !t.agent.Matches(t.hook.Matcher, text):
			payload = payload.With(m.Key, t.matcherExample())
		case m.Value.Get("stdout") != nil && e.text != ordinary(e.kind).text:
			payload = payload.With(m.Key, m.Value.With("stdout", e.text))
		}
	}
	if e.change != nil {
		return e.change(payload)
	}
	return payload
}

func (t *trial) instrument(_ *hooks.Run, spec proc.Spec) proc.Spec {
	if !t.tracing {
		return spec
	}
	var beside []string // a script of the user's may lie outside the project
	for _, s := range t.scripts() {
		beside = append(beside, filepath.Dir(s.path))
	}
	t.sent++
	recording, err := coverage.Record(filepath.Join(t.traces, strconv.Itoa(t.sent)), t.host.Site.Project, beside...)
	if t.recording, t.err = recording, cmp.Or(t.err, err); err != nil {
		return spec
	}
	spec.Timeout = runLimit // tracing is slower
	return recording.Instrument(spec)
}

// unreached lists the places where the hook has something to say, and that no event has led to.
func (t *trial) unreached() (all []Place) {
	add := func(s *source, offset int) {
		at := s.place(offset)
		if !slices.ContainsFunc(t.seen, func(r reply) bool {
			ran := s.inline() || slices.Contains(r.trace.File(at.File).Lines, at.Line)
			return ran && (r.Exit != 0 || r.Stdout+r.Stderr != "")
		}) {
			all = append(all, at)
		}
	}
	for s, exit := range each(t.parsedHook, exits) {
		if exit.Status > 0 {
			add(s, exit.Start)
		}
	}
	for s, out := range each(t.parsedHook, prints) {
		add(s, out.Start)
	}
	return all
}

// decider is the line that decided a reply, or else the hook's script, or the hook.
func (t *trial) decider(r reply) Place {
	if d := r.trace.Decided; d != nil {
		return Place{d.File, d.Line}
	} else if scripts := t.scripts(); len(scripts) > 0 {
		return Place{scripts[0].shown, 1}
	}
	return Place{}
}

// fault reports a reply, unless the rule has been reported already or the reply differs when the hook is not traced.
// A place outside the scripts stands for the hook's own.
func (t *trial) fault(r reply, at Place, rule string, severity Severity, message, advice string) {
	if slices.ContainsFunc(t.found, func(f *Finding) bool {
		return f.Rule == rule && (f.Severity != Note || severity == Note || severity == guess)
	}) {
		return
	}
	if r.trace.Steps != nil {
		plain := t.send(r.event, false)
		if plain.Exit != r.Exit || plain.Effect != r.Effect {
			return
		}
		r = plain
	}
	portable := func(text string) string {
		return workspace.ReplacePath(workspace.ReplacePath(text, t.host.Dir(), "{{project}}"), t.host.Site.Home, "{{home}}")
	}
	f := t.reportAt(nil, severity, "%s", strings.ReplaceAll(message, t.host.Dir()+"/", ""))
	if f.Rule, f.Fix = rule, advice; at.File != "" && !strings.HasPrefix(at.File, "(") {
		f.File, f.Line = at.File, at.Line
	}
	about := strings.TrimSpace(t.call(r.event, "/").Tool + " " + cmp.Or(r.path, fmt.Sprintf("%.60q", r.text)))
	f.Evidence = &Evidence{t.event.Name, about, r.payload.Rewrite(portable), r.Exit, fmt.Sprintf("%.2000s", r.Stdout), fmt.Sprintf("%.2000s", r.Stderr)}
}

// Confirm joins what was read with what was run. Evidence takes the place of a guess, and a known cause that of the crash it leads to.
func Confirm(read, ran []Finding) []Finding {
	read = slices.Clone(read)
	for _, f := range ran {
		same := func(g Finding) bool {
			return g.Rule == f.Rule && g.File == f.File && slices.Contains(g.Hooks, f.Hooks[0])
		}
		explains := func(g Finding) bool {
			return g.Evidence == nil && g.Severity != Note && slices.Contains(g.Hooks, f.Hooks[0])
		}
		switch i := slices.IndexFunc(read, same); {
		case i >= 0 && (read[i].Severity != Note || f.Severity == Note):
			read[i].Evidence = f.Evidence
		case i >= 0:
			read[i] = f
		case !slices.Contains([]string{"crashes", "swallowed-error", "does-nothing", "never-refuses", "always-refuses", "slow-hook"}, f.Rule) || !slices.ContainsFunc(read, explains):
			read = append(read, f)
		}
	}
	return Merge(read)
}
