package playground

import (
	"context"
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

// OfFolder is the user's own project. With no agent given, it is detected from the files.
func OfFolder(dir string, agent hooks.Agent) Project {
	if agent == nil {
		agent = append(agents.Detect(dir), agents.All[0])[0]
	}
	stage := func(ctx context.Context, setting labs.Setting) (*labs.Set, error) {
		root, err := workspace.CopyProject(ctx, dir)
		if err != nil {
			return nil, fmt.Errorf("cannot copy %s: %w", dir, err)
		}
		set := &labs.Set{Root: root, Site: root.Own(), Close: root.Remove}
		if err := set.Rewind(ctx, setting.From); err != nil {
			root.Remove()
			return nil, err
		}
		return set, nil
	}
	return Project{Name: filepath.Base(dir), Agent: agent, Site: workspace.InPlace(dir), Stage: stage, Own: true}
}

// InPlace returns the project with sessions run in the folder itself, not in a copy.
func (p Project) InPlace() (Project, error) {
	if p.Site.Project == "" {
		return p, errors.New("a built-in configuration has no folder to run in; give --dir or --lab")
	}
	root := workspace.Root{Dir: filepath.Dir(p.Site.Project), Name: filepath.Base(p.Site.Project)}
	p.Stage = func(context.Context, labs.Setting) (*labs.Set, error) {
		return &labs.Set{Root: root, Site: p.Site, Close: func() {}}, nil
	}
	return p, nil
}
