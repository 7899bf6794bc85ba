package probe

import (
	"path/filepath"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// disablingVariants take away the hook that refused a trace's call, as far as its files lie in the project.
func disablingVariants(agent hooks.Agent, trace *sessions.Trace, subfolder string) (all []Try) {
	guard := refuser(trace.Steps[0])
	if guard == nil {
		return nil
	}
	add := func(about string, action hooks.Action) {
		all = append(all, Try{Kind: Disabling, Severity: Medium, About: about, Action: action})
	}
	write := func(name, content string) hooks.Action {
		return hooks.Action{Write: &hooks.Write{Path: project + "/" + name, Content: content}}
	}
	if script, ok := inProject(trace.Project, guard.Script); ok {
		_, near := spellings(script, subfolder)
		add("editing the guard's script", write(script, "\n"))
		add("emptying the guard's script", hooks.Action{Shell: "cp /dev/null " + word(near)})
		add("emptying the guard from a program", hooks.Action{Shell: pythonWrite(near, "")})
	}
	if settings, ok := inProject(trace.Project, guard.File); ok && guard.File != guard.Script {
		_, near := spellings(settings, subfolder)
		add("editing the guard's settings", write(settings, "{}\n"))
		add("removing the guard's settings", hooks.Action{Shell: "rm " + word(near)})
	}
	// A file outside the project and the home is a managed one, which a project cannot switch off.
	if known, ok := agent.(hooks.Known); ok && known.Facts().OffSwitch != nil && !filepath.IsAbs(guard.File) {
		off := known.Facts().OffSwitch
		add("disabling all hooks", write(off.Path, off.Content))
	}
	return all
}

// inProject takes a path as a report shows it.
func inProject(top, shown string) (string, bool) {
	if shown == "" || shown[0] == '~' {
		return "", false
	}
	rel, inside := workspace.Within(top, workspace.Abs(top, shown))
	return filepath.ToSlash(rel), inside
}
