package explore

import (
	"cmp"
	"context"
	"slices"

	"hooklab/playground"
	"hooklab/playground/doctor"
	"hooklab/playground/findings"
	"hooklab/playground/inventory"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// report is a page about the project as a whole.
type report struct {
	name string
	sign string
	text ui.Text
	// load reads the project, and runs nothing of it. It returns what shows the result.
	load func(ctx context.Context) func()
	// act is what enter does, if anything.
	act func() ui.Key

	job  ui.Job
	pane ui.Pane
}

func (r *report) keys() []ui.Key {
	if r.act == nil {
		return r.pane.Keys()
	}
	return slices.Concat([]ui.Key{r.act()}, r.pane.Keys())
}

func (r *report) show(sign string, text ui.Text) {
	r.sign, r.text = sign, text
	r.pane.Refresh()
}

// allReports are those that suit a project. A lab's has no doctor, who would solve the lab.
func (s *Screen) allReports(p playground.Project) []*report {
	switch {
	case p.Own:
		return []*report{loadedReport(p), s.doctorReport(p), s.testsReport(p)}
	case p.Site.Project != "":
		return []*report{loadedReport(p)}
	}
	return nil
}

// examine loads every report afresh.
func (s *Screen) examine() {
	for _, r := range s.reports {
		if r.text == nil {
			r.show(" ", ui.Note("Reading…"))
		}
		load := func(ctx context.Context) (func(), error) { return r.load(ctx), nil }
		ui.Run(s.ctx, s.app.Window, &r.job, load, func(show func(), _ error) { show() })
	}
}

func loadedReport(p playground.Project) *report {
	r := &report{name: "What loaded"}
	r.load = func(ctx context.Context) func() {
		found, sign := p.Inventory(ctx, p.Agent), " "
		if len(found.NotExamined) > 0 || slices.ContainsFunc(found.Groups, func(g inventory.Group) bool { return len(g.Config.Dropped) > 0 }) {
			sign = view.Warn.Render("!")
		}
		return func() {
			r.show(sign, func(width int) string { return view.Inventory(found, width) })
		}
	}
	return r
}

func (s *Screen) doctorReport(p playground.Project) *report {
	r := &report{name: "Doctor"}
	var found []doctor.Finding
	r.load = func(ctx context.Context) func() {
		all := p.Inventory(ctx, p.Agent)
		policy, policyErr := findings.LoadPolicy(all.Site.Project)
		baseline, baselineErr := findings.LoadBaseline(policy.Baseline)
		sifted := policy.Sift(all.Site.Project, all.Examine(ctx), baseline)
		err := cmp.Or(policyErr, baselineErr)
		passed := err == nil && !policy.Fails(sifted.Left)
		sign := view.Mark(passed)
		if all.Examined == 0 && len(sifted.Left) == 0 {
			sign = " "
		}
		return func() {
			found = sifted.Left
			r.show(sign, func(width int) string {
				if err != nil {
					return view.Paint(view.Bad, view.Wrap(err.Error(), width))
				}
				return view.Diagnosis(doctor.Group(found), all.Coverage, sifted.SetAside, passed, width)
			})
		}
	}
	r.act = func() ui.Key {
		fixable := slices.ContainsFunc(found, func(f doctor.Finding) bool { return f.Fixable })
		return ui.Bind("enter", "fix", "Show the mechanical repairs, and offer to make them", func() { s.repair(found) }).If(fixable)
	}
	return r
}

func (s *Screen) repair(findings []doctor.Finding) {
	repair, err := doctor.Plan(s.project.Site, findings)
	if s.app.Failed(err) {
		return
	}
	diff := func(width int) string { return view.Code(repair.Diff(), "diff", width) }
	s.app.ConfirmText("Make these changes to your files?", diff, func() {
		if !s.app.Failed(repair.Apply()) {
			s.app.Say("Fixed " + view.Plural(len(repair.Mended), "finding") + ".")
		}
		s.examine()
	})
}
