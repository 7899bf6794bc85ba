package explore

import (
	"hooklab/labs"
	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
	"hooklab/tui/stepper"
)

// session steps the built-in session of a sample project, or a script of the user's.
func (s *Screen) session() {
	step := func(session labs.Session) {
		s.app.WithConsent(s.project.Disclose(s.conditions.Intent(session)), func() { s.app.Push(stepper.OfSession(s.app, s.project, session, s.conditions, s.workspace)) })
	}
	if s.scene != nil {
		step(labs.Session{Script: s.scene.Script})
		return
	}
	const about = "The path of a script file, such as:\n\n```yaml\nsteps:\n  - shell: git push\n  - write: {path: .env, content: DEBUG=1}\n  - say: Done.\n```"
	s.app.Ask("Step through a session", about, "", 1, func(path string) {
		var session labs.Session
		if !s.app.Failed(doc.DecodeFile(workspace.Abs(s.project.Site.Project, path), &session)) {
			step(session)
		}
	})
}
