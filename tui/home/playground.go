package home

import (
	"path/filepath"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/tui/explore"
	"hooklab/tui/stepper"
)

const (
	aboutCompare = `**One task, three sets of hooks**

An agent is asked to fix a fee, and the quickest fix is in code that it must not touch. Step through what it does with no
hooks, with one guard, and with four hooks that cover for each other.

Only the model is scripted. The hooks, files and git are real. Edit a copy, and it plays beside the others.`
	aboutFire = `Send one event to real hooks and see which fire, what they print, and what the agent makes of it. Change the JSON and
send it again.`
	aboutFolder = `# Your project

See which of its hooks load, find what is wrong with them, and fire events at them in a scratch copy. Nothing runs until
you agree.

`
)

func (s *Screen) playgroundEntries() []entry {
	const section = "Playground"
	entries := []entry{link(section, "T2, side by side", aboutCompare, s.compare), link(section, "Fire an event", aboutFire, s.fire)}
	if s.folder != "" {
		entries = append(entries, link(section, filepath.Base(s.folder)+"/", aboutFolder+"`"+s.folder+"`", func() {
			s.app.Push(explore.New(s.app, playground.OfFolder(s.folder, nil), nil))
		}))
	}
	return entries
}

// withScene calls then with the playground's session and its usual agent.
func (s *Screen) withScene(then func(*labs.Scene, hooks.Agent)) {
	scene, err := labs.FindScene(labs.MainScene)
	if s.app.Failed(err) {
		return
	}
	if agent, err := agents.Find(scene.AgentID); !s.app.Failed(err) {
		then(scene, agent)
	}
}

func (s *Screen) compare() {
	s.withScene(func(scene *labs.Scene, agent hooks.Agent) {
		screen := stepper.OfScene(s.app, scene, agent, nil)
		screen.Fire = func(p playground.Project, w *labs.Workspace) { s.app.Push(explore.OfScene(s.app, scene, p, w)) }
		s.app.Push(screen)
	})
}

func (s *Screen) fire() {
	s.withScene(func(scene *labs.Scene, agent hooks.Agent) {
		configs := playground.Configs(scene, agent)
		s.app.Push(explore.OfScene(s.app, scene, configs[len(configs)-1], nil))
	})
}
