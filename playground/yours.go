package playground

import (
	"hooklab/labs"
	"hooklab/sessions/hooks"
)

// FindYours is the workspace for a built-in session's fourth column: the user's
// edited copy for that agent, or else that of a lab which builds such hooks.
func FindYours(home labs.Home, library *labs.Library, scene *labs.Scene, agent hooks.Agent) (labs.Workspace, bool) {
	if w, err := home.Find(scene.CopyID(agent)); err == nil {
		return w, true
	}
	all, _ := library.All() // with no labs there is no column
	for _, lab := range all {
		if lab.Compare != scene.ID || lab.Dir != "" || lab.Agent.Profile().ID != agent.Profile().ID {
			continue
		}
		if w, err := home.Find(lab.ID); err == nil {
			return w, true
		}
	}
	return labs.Workspace{}, false
}
