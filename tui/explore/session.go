package explore

import (
	"hooklab/labs"
	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
	"hooklab/tui/shared"
	"hooklab/tui/stepper"
	"hooklab/tui/ui"
)

// session steps the built-in session of a sample project, or a script of the user's.
func (s *Screen) session() {
	step := func(session labs.Session) {
		screen := stepper.OfSession(s.app, s.project, session, s.conditions, s.workspace)
		if s.project.Own {
			// An edit outdates the session, and playing it again may need consent, so it leads back here.
			screen.Extra = func(at shared.Place) []ui.Key { return s.editKeys(at, s.app.Pop) }
		}
		s.app.WithConsent(s.project.Disclose(s.conditions.Intent(session)), func() { s.app.Push(screen) })
	}
	if s.scene != nil {
		step(labs.Session{Script: s.scene.Script})
		return
	}
	const about = "The path of a script file, such as:\n\n" +
		"```yaml\nsteps:\n  - shell: git push\n  - write: {path: .env, content: DEBUG=1}\n  - say: Done.\n```"
	s.app.Ask(ui.Question{Title: "Step through a session", About: about, Verb: "open"}, func(path string) error {
		var session labs.Session
		err := doc.DecodeFile(workspace.Abs(s.project.Site.Project, path), &session)
		if err == nil {
			step(session)
		}
		return err
	})
}
