package playground

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// SpacedFolder is the Folder that puts a project at a path with a space.
const SpacedFolder = "my project"

// Conditions vary how a session or an event runs.
type Conditions struct {
	labs.Setting
	// Subfolder is a folder of the project for the work to be in, in the way that the agent would come to it.
	Subfolder string
	// Without leaves out the hooks whose command holds any of these.
	Without []string
	// WithoutPrograms are taken off the PATH.
	WithoutPrograms []string
	// HooksOnly raises each step's events, and carries out no tool.
	HooksOnly bool
	// Player plays sessions; nil is hooklab's own engine.
	Player sessions.Player
}

// Intent is that of playing a session under these conditions.
func (c Conditions) Intent(session labs.Session) Intent {
	c.From = cmp.Or(c.From, session.From)
	if c.HooksOnly {
		session.Steps = nil // none of its commands runs
	}
	return Intent{Session: session.Script, Conditions: c}
}

// apply writes the conditions over a script's options.
func (c Conditions) apply(p Project, options hooks.Options) (hooks.Options, error) {
	if c.Subfolder == "" {
		return options, nil
	}
	rel, inside := workspace.Within(p.Site.Project, workspace.Abs(p.Site.Project, c.Subfolder))
	if !inside {
		return options, fmt.Errorf("%s is not in the project; give one of its folders, such as src", c.Subfolder)
	}
	options.Cwd, options.Subfolder = "", hooks.Folder(rel)
	return options, nil
}

// SomeSubfolder picks a folder that an agent might well work in, or "" if the project has none.
func (p Project) SomeSubfolder() string {
	if p.Site.Project == "" {
		return "src" // every built-in project has it
	}
	entries, _ := os.ReadDir(p.Site.Project)
	best, bestRank := "", 0
	for _, entry := range entries {
		rank := 2
		switch name := entry.Name(); {
		case !entry.IsDir() || strings.HasPrefix(name, "."):
			continue
		case name == "src":
			rank = 4
		case slices.Contains(strings.Fields("app apps lib packages cmd internal test tests docs"), name):
			rank = 3
		case slices.Contains(strings.Fields("node_modules vendor venv build dist target out tmp"), name):
			continue // a copy may not have it
		}
		if _, err := os.Lstat(filepath.Join(p.Site.Project, entry.Name(), ".git")); err == nil {
			rank = 1 // another repository is another project
		}
		if rank > bestRank {
			best, bestRank = entry.Name(), rank
		}
	}
	return best
}
