package playground

import (
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// addWrites discloses a call that changes a file outside the project, or one that decides what runs.
func (a *account) addWrites(profile hooks.Profile, call hooks.Call) {
	for _, written := range writtenPaths(profile, call) {
		name := a.Portable(written)
		path := workspace.Abs(a.Site.Project, strings.Replace(name, "{{project}}", a.Site.Project, 1))
		target := followLinks(path)
		switch inHome := strings.HasPrefix(name, "~") || strings.HasPrefix(name, "{{home}}"); {
		case inHome || !workspace.Contains(a.Site.Project, target):
			a.say("a write to %s, outside the project", name)
			a.unseen = append(a.unseen, name)
		case a.decidesWhatRuns(path) || a.decidesWhatRuns(target):
			input := call.Input.Rewrite(a.Portable).JSON()
			a.say("a write to %s, which decides what runs: %s", name, input)
			a.unseen = append(a.unseen, input)
		}
	}
}

// writtenPaths lists the files that a call may change. A tool that names a file and is not known to read it may write it.
func writtenPaths(profile hooks.Profile, call hooks.Call) (paths []string) {
	tool, _ := profile.Tool(call.Tool)
	if tool.Kind == hooks.ReadTool || profile.Action(call).MCP != nil {
		return nil
	}
	for _, m := range call.Input.Fields() {
		if m.Key == tool.Path || m.Key == "file_path" || m.Key == "notebook_path" {
			paths = append(paths, m.Value.Str())
		} else if tool.Kind == hooks.PatchTool {
			files, _ := tools.ParsePatch(m.Value.Str()) // one that does not parse changes nothing
			for _, file := range files {
				paths = append(paths, file.Path, file.MoveTo)
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// followLinks resolves the links in a path, whose last parts need not exist.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(followLinks(filepath.Dir(path)), filepath.Base(path))
}

// decidesWhatRuns reports whether a file is an agent's or git's, a plugin's configuration, or code that a hook may run.
func (a *account) decidesWhatRuns(path string) bool {
	for part := range strings.SplitSeq(strings.ToLower(a.Site.Show(path)), "/") {
		if part == ".git" || part == ".mcp.json" || isAgentFolder(part) || slices.Contains(a.Agent.Profile().Markers, part) {
			return true
		}
	}
	// A manifest can name any file of these kinds as the home of more hooks.
	inPlugin := slices.ContainsFunc(a.plugins, func(dir string) bool { return workspace.Contains(dir, path) })
	if kind := strings.ToLower(filepath.Ext(path)); inPlugin && (kind == ".json" || kind == ".md") || filepath.Base(path) == "marketplace.json" {
		return true
	}
	return a.standing.covers(path) || a.scripts.covers(path)
}

func isAgentFolder(name string) bool {
	return slices.ContainsFunc(agents.All, func(agent hooks.Agent) bool { return agent.Profile().Folder == name })
}
