package explore

import (
	"context"
	"errors"

	"hooklab/playground"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
)

// needsConsent is the result of work that did not start, since the user has not agreed to it.
type needsConsent struct{ playground.Disclosure }

func (needsConsent) Error() string { return "nothing runs until you agree" }

// run does work that runs the project's commands, asking first where that is needed.
// Finding out what would run reads the project, so that too is done in the background.
func run[T any](s *Screen, job *ui.Job, work func(context.Context) (T, error), then func(T, error), intents ...playground.Intent) {
	p, consent, agreed := s.project, s.app.Home.Consent(), s.app.Yes
	ui.Run(s.ctx, s.app.Window, job, func(ctx context.Context) (result T, err error) {
		if !agreed {
			if d := p.Disclose(intents...); !d.Given(consent) {
				return result, needsConsent{d}
			}
		}
		return work(ctx)
	}, func(result T, err error) {
		if ask, ok := errors.AsType[needsConsent](err); ok {
			s.app.WithConsent(ask.Disclosure, func() { ui.Run(s.ctx, s.app.Window, job, work, then) })
		} else {
			then(result, err)
		}
	})
}

// editKeys open the editor. The user is not asked about an edit that they made here.
func (s *Screen) editKeys(at shared.Place, then func()) []ui.Key {
	var renew func() error
	keys := s.app.EditKeys(s.project, s.env(), at, func() {
		then()
		s.app.Failed(renew())
		s.changed()
	})
	for i, key := range keys {
		keys[i].Do = func() {
			renew = s.project.Editing(s.app.Home.Consent())
			key.Do()
		}
	}
	return keys
}
