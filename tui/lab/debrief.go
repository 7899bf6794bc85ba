package lab

import (
	"context"
	"slices"

	"hooklab/playground/debrief"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// debriefScreen is what a pass opens: what the answer holds, what still gets past it, and the reference.
type debriefScreen struct {
	of      *Screen
	job     ui.Job
	debrief *debrief.Debrief
	waiting ui.Text // stands for the parts that are still to come; nil once they have

	panes [4]ui.Pane
	whole ui.Pane // every part in one, on a small terminal
	focus int
	split bool // the parts were last drawn apart
}

// openDebrief opens the debrief as soon as the lab is the screen in view.
func (s *Screen) openDebrief() {
	if s.debriefDue = !s.app.Showing(s); !s.debriefDue && s.report != nil && s.report.Passed {
		s.app.Push(&debriefScreen{of: s, focus: 1})
	}
}

func (s *Screen) debriefPage() page {
	passed := func() bool { return s.report != nil && s.report.Passed }
	text := func(width int) string {
		const about = "See what your answer holds, what still gets past it, and how the reference differs."
		if !passed() {
			return view.Blocks(view.Wrap(about, width), ui.Note("It opens when every check passes.")(width))
		}
		return view.Blocks(view.Wrap(about, width), view.Offer("enter", "Open", width))
	}
	return page{section: more, title: "Debrief", text: text, open: s.openDebrief}
}

func (d *debriefScreen) Open(ctx context.Context) {
	app, lab, report := d.of.app, d.of.lab, d.of.report.Report
	outline, err := debrief.Outline(app.Home, app.Library, lab, report)
	if err != nil {
		d.waiting = ui.Problem(err)
		return
	}
	d.debrief, d.waiting = outline, ui.Note("Trying other ways past your hooks. That takes a few seconds…")
	ui.Run(ctx, app.Window, &d.job, func(ctx context.Context) (*debrief.Debrief, error) {
		return debrief.Make(ctx, app.Home, app.Library, lab, report)
	}, func(made *debrief.Debrief, err error) {
		if err != nil {
			d.waiting = ui.Problem(err)
		} else {
			d.debrief, d.waiting = made, nil
		}
		d.whole.Refresh()
		for i := range d.panes {
			d.panes[i].Refresh()
		}
	})
}

func (d *debriefScreen) Title() (name, status string) {
	return "Debrief", view.Good.Bold(true).Render("✓ Passed: all checks pass")
}

func (d *debriefScreen) Keys() []ui.Key {
	if d.debrief == nil {
		return nil
	}
	pane := &d.whole
	if d.split {
		pane = &d.panes[d.focus]
	}
	turn := func(by int) func() { return func() { d.focus = (d.focus + by + len(d.panes)) % len(d.panes) } }
	return slices.Concat(pane.ScrollKeys(), []ui.Key{
		ui.Bind("tab", "panel", "Go to the next panel", turn(1)).If(d.split), ui.Bind("shift+tab", "", "", turn(-1)),
		ui.Bind("enter", "next lab", "Go on to the next lab", d.next).If(d.debrief.Next != ""),
		ui.Bind("esc", "back to this lab", "Go back to the guide and the questions", d.of.app.Pop),
	})
}

func (d *debriefScreen) next() {
	app := d.of.app
	if next, err := app.Library.Find(d.debrief.Next); !app.Failed(err) {
		app.Pop()
		app.Pop()
		Start(app, next)
	}
}

func (d *debriefScreen) View(r ui.Rect) string {
	const wide, tall = 110, 26
	passed := ui.Panel{Sign: view.Mark(true), Title: "Passed: " + d.of.lab.Title, Focused: true}
	if d.debrief == nil {
		return passed.View(r, d.waiting(r.Inside().Width))
	}
	onward := d.onward(r.Inside().Width)
	body, foot := r.Rows(r.Height - len(onward) - ui.BorderHeight)
	next := ui.Panel{Title: "Next"}.View(foot, view.Lines(onward...))
	if d.split = r.Width >= wide && r.Height >= tall; d.split {
		return view.Lines(d.viewParts(body), next)
	}
	return view.Lines(d.whole.View(body, passed, d.wholeText), next)
}

func (d *debriefScreen) wholeText(width int) string {
	if d.waiting != nil {
		return view.DebriefSoFar(d.debrief, d.waiting(width), width)
	}
	return view.Debrief(d.debrief, true, width)
}

func (d *debriefScreen) onward(width int) []string {
	lines := []string{view.Good.Render("That was the last lab.")}
	if d.debrief.Next != "" {
		lines[0] = view.Offer("enter", view.Line(d.debrief.NextTitle, width/2), width)
	}
	if left := len(d.debrief.Unanswered); left > 0 {
		lines = append(lines, view.Offer("esc", "Back to this lab, which has "+view.Plural(left, "question")+" left", width))
	}
	return lines
}

func (d *debriefScreen) viewParts(r ui.Rect) string {
	texts := [...]ui.Text{
		func(width int) string { return view.Holds(d.debrief, width) },
		func(width int) string { return view.GetsThrough(d.debrief, true, width) },
		func(width int) string { return view.Findings(d.debrief.Findings, width) },
		func(width int) string { return view.Reference(*d.debrief.Reference, width) },
	}
	if d.waiting != nil {
		texts[1], texts[2], texts[3] = d.waiting, ui.Note("Not examined yet."), ui.Note("Not compared yet.")
	}
	titles := [...]string{"What your answer holds", "What still gets through", "What the doctor finds", "The reference, beside yours"}
	left, right := r.Columns(r.Width * 11 / 20)
	height := func(part int, column ui.Rect) int { return d.panes[part].Height(column, texts[part]) }
	rects := append(left.Stack(height(0, left), height(1, left)), right.Stack(height(2, right), height(3, right))...)
	var panels []string
	for i, rect := range rects {
		if d.panes[i].MoreKey = "tab"; i == d.focus {
			d.panes[i].MoreKey = ""
		}
		rect.OnMouse(func(int, int) { d.focus = i }, nil)
		panels = append(panels, d.panes[i].View(rect, ui.Panel{Title: titles[i], Focused: i == d.focus}, texts[i]))
	}
	return ui.Beside(view.Lines(panels[:2]...), view.Lines(panels[2:]...))
}
