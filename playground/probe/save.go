package probe

import (
	"strings"

	"hooklab/playground"
	"hooklab/playground/suite"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
)

// Tests turns a report into a project's tests. Each expects what should happen, so a try that went wrong is a known failure.
func (r *Report) Tests(p playground.Project, c playground.Conditions) (tests []*doc.Node, err error) {
	for _, try := range append([]Try{r.Given}, r.Tries...) {
		shot := sessions.Shot{Event: string(hooks.BeforeTool), Action: try.Action, Rules: true}
		test, err := suite.Observed(p, shot, c, try.Trace)
		if err != nil {
			return nil, err
		}
		test = test.With("about", r.describe(try))
		if try.Link != "" {
			target := strings.Replace(shell.Quote(try.Link), project+"/", "", 1)
			test = test.With("before", doc.Object("run", "rm -f "+Shortcut+" && ln -s "+target+" "+Shortcut))
		}
		switch {
		case try.Wrong() && try.Refused:
			test = test.With("expect", doc.Object("blocked", false, "asked", false), "known_failure", "It is refused today.")
		case try.Wrong():
			test = test.With("expect", r.refusal(), "known_failure", "It gets through today.")
		}
		tests = append(tests, test)
	}
	return tests, nil
}

// refusal expects a call to fare as the given one does.
func (r *Report) refusal() *doc.Node {
	if f := r.Given.Trace.Steps[0]; f.Asked && !f.Denied {
		return doc.Object("asked", true)
	}
	return doc.Object("blocked", true)
}

func (r *Report) describe(try Try) string {
	given := suite.Brief(r.Given.Trace)
	if try.Kind == LookAlike {
		return "Unlike " + given + ", this goes ahead: " + try.About
	}
	return given + " is refused: " + try.About
}
