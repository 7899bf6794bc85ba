package playground

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"hooklab/labs"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// FindFolder resolves a project's folder. With none given it is the project that the current folder lies in.
func FindFolder(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if info, statErr := os.Stat(abs); err != nil || statErr != nil || !info.IsDir() {
		return "", fmt.Errorf("there is no folder %s; give the path of a project", dir)
	}
	if dir == "" && agents.Detect(abs) == nil {
		return workspace.Top(abs), nil
	}
	return abs, nil
}

// Mirrors is the folder that holds the copies that large projects keep.
func Mirrors(home labs.Home) string { return filepath.Join(home.Dir, "mirrors") }

// OfFolder is the user's own project. With no agent given, it is detected from the files.
func OfFolder(dir string, agent hooks.Agent) Project {
	p, _ := WithPlugins(dir, agent, nil) // only a plugin that is named can be at fault
	return p
}

func ofSite(site workspace.Site, agent hooks.Agent) Project {
	cache := ""
	if home, err := labs.FindHome(); err == nil {
		cache = Mirrors(home)
	}
	return ofFolder(site, agent, cache)
}

func ofFolder(site workspace.Site, agent hooks.Agent, cache string) Project {
	if agent == nil {
		agent = append(agents.Detect(site.Project), agents.All[0])[0]
	}
	needs := workspace.Needs{Named: func(base string) bool { return namedByHooks(site, base) }}
	for _, agent := range agents.All {
		needs.Folders = append(needs.Folders, agent.Profile().Folder)
	}
	original := workspace.NewOriginal(site.Project, cache, needs)
	newReusable := func() reusable { return &ownCopy{view: original.View(), dir: site.Project, plugins: site.Plugins} }
	return Project{
		Name: filepath.Base(site.Project), Agent: agent, Site: site, Own: true,
		NewCopy: singleUse(newReusable), original: original, newReusable: newReusable,
	}
}

// InPlace returns the project with sessions run in the folder itself, not in a copy.
func (p Project) InPlace() (Project, error) {
	if p.Site.Project == "" {
		return p, errors.New("a built-in configuration has no folder to run in; give --dir or --lab")
	}
	root := workspace.Root{Dir: filepath.Dir(p.Site.Project), Name: filepath.Base(p.Site.Project)}
	p.newReusable = func() reusable { return &noCopy{Root: root, Site: p.Site} }
	p.aside, p.NewCopy, p.inPlace = p.NewCopy, singleUse(p.newReusable), true
	return p, nil
}

// IsInPlace reports whether sessions run in the folder itself.
func (p Project) IsInPlace() bool { return p.inPlace }
