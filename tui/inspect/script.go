package inspect

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/coverage"
	"hooklab/sessions/hooks"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// traceDelay is how long a script is in view before it is traced, so that a held key starts nothing.
const traceDelay = 80 * time.Millisecond

// scriptPanel is a hook's script, with the lines that ran and the one that decided. It traces the hook in the
// background when it is first drawn.
type scriptPanel struct {
	ctx context.Context
	app *shared.App
	ask func(then func())

	trace   *sessions.Trace
	run     *hooks.Run
	reports map[*hooks.Run]*coverage.Report // of this trace
	tracing ui.Job

	stepping bool
	at       int // the step of the report that is shown, while stepping
	listing  listing
	top      int
	follow   bool // bring the marked line into view
	visible  int  // lines
}

func (s *scriptPanel) show(trace *sessions.Trace, run *hooks.Run) {
	if trace != s.trace {
		s.reports = map[*hooks.Run]*coverage.Report{}
	}
	s.tracing.Cancel()
	s.trace, s.run, s.stepping, s.at, s.top, s.follow = trace, run, false, 0, 0, true
}

// report is nil until the hook has been traced.
func (s *scriptPanel) report() *coverage.Report { return s.reports[s.run] }

func (s *scriptPanel) untraced() bool {
	return s.run != nil && s.run.Fired && s.report() == nil && !s.tracing.Running()
}

func (s *scriptPanel) startTrace() {
	trace, run := s.trace, s.run
	ui.Run(s.ctx, s.app.Window, &s.tracing, func(ctx context.Context) (*coverage.Report, error) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(traceDelay):
			return trace.Coverage(ctx, run)
		}
	}, func(report *coverage.Report, err error) {
		if err != nil || report == nil {
			report = &coverage.Report{Notes: []string{fmt.Sprintf("The lines that ran are not known: %v.", err)}}
		}
		s.reports[run], s.follow = report, true
		s.stepping = s.stepping && len(report.Steps) > 0
		s.at = firstInFile(report)
	})
}

// firstInFile skips the steps of the hook's own command, where all that it does is to start a script.
func firstInFile(report *coverage.Report) int {
	return max(slices.IndexFunc(report.Steps, func(step coverage.Step) bool {
		return slices.ContainsFunc(report.Files, func(f coverage.File) bool { return f.Name == step.File })
	}), 0)
}

// step moves through the lines that ran. The first press takes the focus, and starts at the first.
func (s *scriptPanel) step(by int) {
	switch report := s.report(); {
	case report == nil && s.ask != nil && s.untraced():
		s.ask(func() {
			s.stepping = true
			s.startTrace()
		})
	case report == nil:
		s.stepping = true
	case len(report.Steps) == 0:
		s.app.Say("This hook has no lines to step through.")
	case !s.stepping:
		s.stepping, s.at = true, firstInFile(report)
	default:
		s.at = max(min(s.at+by, len(report.Steps)-1), 0)
	}
	s.follow = true
}

func (s *scriptPanel) focusKeys() []ui.Key {
	if !s.stepping {
		return nil
	}
	const far = 1 << 30
	by := func(steps int) func() { return func() { s.step(steps) } }
	return []ui.Key{
		ui.Bind("down j right n", "line", "Step forward and back through the script (or n and N)", by(1)).As("↑↓"),
		ui.Bind("up k left N", "", "", by(-1)),
		ui.Bind("G end", "", "Go to the last line that ran (g goes to the first)", by(far)),
		ui.Bind("g home", "", "", by(-far)),
		ui.Bind("esc", "done", "Stop stepping through the script", func() { s.stepping, s.follow = false, true }),
	}
}

func (s *scriptPanel) page(pages int) { s.top += pages * max(s.visible-1, 1) }

// current is the file that is shown, and the line that is marked in it, or zero.
func (s *scriptPanel) current() (file coverage.File, line int) {
	switch report := s.report(); {
	case report != nil && s.stepping:
		return report.File(report.Steps[s.at].File), report.Steps[s.at].Line
	case report != nil && report.Decided != nil:
		return report.File(report.Decided.File), report.Decided.Line
	case report != nil && len(report.Files) > 0:
		return report.Files[0], 0
	}
	language := coverage.Language(view.Language(s.run.Script, s.run.ScriptText))
	return coverage.File{Name: s.run.Script, Text: cmp.Or(s.run.ScriptText, s.run.Text()), Language: language}, 0
}

// inFile reports whether what is shown is a file, and not a command that stands in the configuration.
func (s *scriptPanel) inFile(file coverage.File) bool {
	named := func(f coverage.File) bool { return f.Name == file.Name }
	return file.Name != "" && (s.report() == nil || !slices.ContainsFunc(s.report().Commands, named))
}

func (s *scriptPanel) name() string {
	if file, _ := s.current(); s.inFile(file) {
		return path.Base(file.Name)
	}
	return fmt.Sprintf("%s:%d", path.Base(s.run.File), s.run.Line)
}

func (s *scriptPanel) place() shared.Place {
	if s.run == nil {
		return shared.Place{}
	}
	if file, line := s.current(); s.run.Fired && s.inFile(file) {
		return shared.Place{File: file.Name, Line: line}
	}
	return shared.Place{File: s.run.File, Line: s.run.Line}
}

func (s *scriptPanel) height(r ui.Rect) int {
	if s.run == nil {
		return smallestPanel
	}
	file, _ := s.current()
	width := r.Inside().Width
	return len(s.listing.rows(file, width)) + len(s.caption(width)) + ui.BorderHeight
}

func (s *scriptPanel) view(r ui.Rect, panel ui.Panel) string {
	if s.run == nil {
		return panel.View(r, ui.Note("No hook is configured for this step.")(r.Inside().Width))
	}
	if s.ask == nil && s.untraced() {
		s.startTrace()
	}
	inside := r.Inside()
	file, marked := s.current()
	rows, caption := s.listing.rows(file, inside.Width), s.caption(inside.Width)
	caption = caption[:min(len(caption), inside.Height/2)]
	if visible := inside.Height - len(caption); visible != s.visible {
		s.visible, s.follow = visible, true
	}
	if at := slices.IndexFunc(rows, func(r row) bool { return r.line == marked }); s.follow && at >= 0 && s.stepping {
		s.top = ui.Follow(s.top, at, len(rows), s.visible)
	} else if s.follow && at >= 0 {
		s.top = at - s.visible*2/3 // what led up to it matters more than what follows
	}
	s.top, s.follow = max(min(s.top, len(rows)-s.visible), 0), false
	inside.OnMouse(nil, func(lines int) { s.top += 3 * lines })
	var lines []string
	for _, row := range rows[s.top:min(s.top+s.visible, len(rows))] {
		lines = append(lines, s.listing.draw(row, s.markOf(file, row.line, marked)))
	}
	lines = append(lines, make([]string, s.visible-len(lines))...)
	panel.Focused = s.stepping
	panel.Foot = view.Dots(panel.Foot, s.status(), ui.Hidden(s.top, len(rows)-s.top-s.visible))
	return panel.View(r, strings.Join(append(lines, caption...), "\n"))
}

func (s *scriptPanel) markOf(file coverage.File, line, marked int) mark {
	report := s.report()
	switch {
	case report == nil || len(file.Lines) == 0:
		return unknown
	case line == marked && s.stepping:
		return stepped
	case line == marked && (report.Decided.How == coverage.Crashed || report.Decided.How == coverage.Hung):
		return broke
	case line == marked:
		return decided
	case s.stepping:
		soFar := slices.ContainsFunc(report.Steps[:s.at], func(step coverage.Step) bool {
			return step.Line == line && step.File == file.Name
		})
		if soFar {
			return ran
		}
		return unknown
	case slices.Contains(file.Lines, line):
		return ran
	}
	return notRun
}

func (s *scriptPanel) status() string {
	switch report := s.report(); {
	case s.tracing.Running():
		return view.Muted.Render("tracing…")
	case s.untraced():
		return view.Heading.Render("n") + view.Muted.Render(" runs it again, traced")
	case !s.run.Fired:
		return view.Muted.Render("did not run")
	case s.stepping:
		first := min(firstInFile(report), s.at)
		return view.Muted.Render(fmt.Sprintf("step %d of %d", s.at-first+1, len(report.Steps)-first))
	}
	return ""
}

// caption is the lines below the script: the values of the step, or how the hook ended and what was not traced.
func (s *scriptPanel) caption(width int) []string {
	report, text := s.report(), ""
	switch {
	case report == nil:
		return nil
	case s.stepping:
		text = s.values(report.Steps[s.at], width)
	default:
		text = view.Wrap(view.Decided(report), width)
		if notes := view.Lines(append([]string{report.Differs}, report.Notes...)...); notes != "" {
			text = view.Lines(text, view.Paint(view.Warn, view.Wrap(notes, width)))
		}
	}
	if text == "" {
		return nil
	}
	return append([]string{ui.Rule(width)}, strings.Split(text, "\n")...)
}

// values is a shell command as it ran, and its status where that tells something.
func (s *scriptPanel) values(step coverage.Step, width int) string {
	const mostLines = 4
	if step.Command == "" {
		return ""
	}
	command := view.Line(view.ShortPaths(step.Command), mostLines*(width-2)-len("  status 127"))
	switch status := step.Status; {
	case status != nil && step.Tested:
		command += "  " + view.Special.Render(fmt.Sprint("→ ", *status == 0))
	case status != nil && *status != 0:
		command += "  " + view.Warn.Render(fmt.Sprint("status ", *status))
	}
	return view.Heading.Render("$ ") + view.Indent(view.FoldWords(command, width-2), 2)[2:]
}
