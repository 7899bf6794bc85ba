package explore

import (
	"context"
	"fmt"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/playground/probe"
	"hooklab/playground/suite"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

func (s *Screen) testsReport(p playground.Project) *report {
	r := &report{name: "Tests"}
	var file *labs.TestFile
	r.load = func(context.Context) func() {
		path, exists := suite.Find(p.Site.Project)
		loaded, err := labs.LoadTests(path)
		return func() {
			switch file = nil; {
			case !exists:
				r.show(" ", ui.Note("There are no tests yet. Fire an event, and press t to keep what happened as a test. "+
					"`hooklab test` runs them in CI."))
			case err != nil:
				r.show(view.Mark(false), ui.Problem(err))
			default:
				file = loaded
				r.show(" ", func(width int) string { return view.Offer("enter", "Run the tests in "+p.Site.Show(path), width) })
			}
		}
	}
	r.act = func() ui.Key {
		return ui.Bind("enter", "run", "Run the project's hook tests", func() { s.test(r, p, file) }).If(file != nil)
	}
	return r
}

func (s *Screen) test(r *report, p playground.Project, file *labs.TestFile) {
	test := func(ctx context.Context) (*suite.Report, error) { return suite.Run(ctx, p, suite.Options{}, file) }
	run(s, &s.firing, test, func(result *suite.Report, err error) {
		if err != nil {
			r.show(view.Mark(false), ui.Problem(err))
		} else {
			r.show(view.Mark(result.Passed), func(width int) string { return view.Suite(result, width) })
		}
	}, suite.Intents(suite.Options{}, file)...)
}

func (s *Screen) saveTest(x *sample) {
	path, line, err := suite.Save(s.project, onOneLine(x.shot, s.project.Agent.Profile()), s.conditions, x.trace)
	if !s.app.Failed(err) {
		s.app.Say(fmt.Sprintf("Saved as a test, at %s:%d", s.project.Site.Show(path), line))
		s.examine()
	}
}

// probe tries the other ways of making a refused call.
func (s *Screen) probe(x *sample) {
	p, action, conditions := s.warm, s.actionOf(x), s.conditions
	try := func(ctx context.Context) (*probe.Report, error) { return probe.Run(ctx, p, action, conditions) }
	run(s, &s.firing, try, func(result *probe.Report, err error) {
		s.app.Read("Probe", func(context.Context) (ui.Text, error) {
			return func(width int) string { return view.Probe(result, true, width) }, err
		})
	}, playground.Intent{Conditions: conditions})
}
