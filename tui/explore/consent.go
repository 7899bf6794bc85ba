package explore

import (
	"context"
	"errors"

	"hooklab/playground"
	"hooklab/tui/ui"
)

// unagreed is the result of work that did not start, since the user has not agreed to it.
type unagreed struct{ playground.Disclosure }

func (unagreed) Error() string { return "nothing runs until you agree" }

// run does work that runs the project's commands, asking first where that is needed.
// Finding out what would run reads the project, so that too is done in the background.
func run[T any](s *Screen, job *ui.Job, work func(context.Context) (T, error), then func(T, error), intents ...playground.Intent) {
	p, consent, agreed := s.project, s.desk.Home.Consent(), s.desk.Yes
	ui.Run(s.ctx, s.desk.App, job, func(ctx context.Context) (result T, err error) {
		if !agreed {
			if d := p.Disclose(intents...); !d.Given(consent) {
				return result, unagreed{d}
			}
		}
		return work(ctx)
	}, func(result T, err error) {
		if ask, ok := errors.AsType[unagreed](err); ok {
			s.desk.WithConsent(ask.Disclosure, func() { ui.Run(s.ctx, s.desk.App, job, work, then) })
		} else {
			then(result, err)
		}
	})
}

// edit opens the editor. The user is not asked about an edit that they made here.
func (s *Screen) edit() {
	renew := s.project.Editing(s.desk.Home.Consent())
	s.desk.Edit(s.project, s.env(), func() {
		s.desk.Failed(renew())
		s.changed()
	})
}
