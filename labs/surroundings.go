package labs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Surroundings are what a test or a session needs beyond a copy of the workspace.
type Surroundings struct {
	Install *Install `doc:"install"`
	Serve   *Server  `doc:"serve"`
}

// Or takes what is not set from other surroundings.
func (s Surroundings) Or(other Surroundings) Surroundings {
	return Surroundings{cmp.Or(s.Install, other.Install), cmp.Or(s.Serve, other.Serve)}
}

// Around gives copies in which the plugin is installed, a change is made and the server is started, in that order.
func (s Surroundings) Around(newCopy Copier, assets Assets, before Change) Copier {
	return func(ctx context.Context, setting Setting) (*Copy, error) {
		scratch, err := newCopy(ctx, setting)
		if err != nil {
			return nil, err
		}
		if s != (Surroundings{}) && !scratch.OfLab {
			err = errors.New(`"serve" and "install" work only in a lab; start your own server first, or name a plugin in "plugin_dirs"`)
		}
		if err == nil && s.Install != nil {
			err = s.Install.move(ctx, assets, scratch)
		}
		if err == nil {
			err = before.Apply(ctx, assets, scratch, scratch.Fill)
		}
		if err == nil && s.Serve != nil {
			err = s.Serve.start(ctx, scratch)
		}
		if err != nil {
			scratch.Close()
			return nil, err
		}
		return scratch, nil
	}
}

// installed is where a plugin goes in the other user's home. The space is there to find an unquoted path.
const installed = "installed plugins"

// Install takes one of the workspace's plugins to somebody else's project.
type Install struct {
	Plugin  hooks.Folder `doc:"plugin"`
	Project string       `doc:"project"` // the name of the other project's folder
	Change               // what that project holds
}

// Validate implements doc.Validator.
func (i *Install) Validate() error {
	if err := required(`"install"`, "plugin", string(i.Plugin), "project", i.Project); err != nil {
		return err
	}
	return checkFolderName(i.Project)
}

// move turns a copy into one of the other project, which has its own home and origin. Only the plugin's folder comes along.
func (i *Install) move(ctx context.Context, assets Assets, scratch *Copy) error {
	source, err := filepath.EvalSymlinks(filepath.Join(scratch.Site.Project, string(i.Plugin)))
	if info, _ := os.Stat(source); err != nil || info == nil || !info.IsDir() || !scratch.Root.Holds(source) {
		return fmt.Errorf("the workspace has no folder %s, so there is no plugin to install", i.Plugin)
	}
	other, err := Starter{ID: i.Project, Project: i.Project, History: []Commit{{Change: i.Change}}, Assets: assets}.Scratch(ctx)
	if err != nil {
		return err
	}
	target := filepath.Join(other.Home(), installed, filepath.Base(source))
	if err := workspace.CopyTree(source, target); err != nil {
		other.Remove()
		return fmt.Errorf("cannot install %s: %w", i.Plugin, err)
	}
	scratch.Close()
	*scratch = *other.asCopy(other.Remove)
	scratch.Site.Plugins = []string{target}
	return nil
}
