package playground

import (
	"context"
	"errors"
	"fmt"

	"hooklab/labs"
	"hooklab/sessions/workspace"
)

// reusable is one copy of a project, for one run at a time.
type reusable interface {
	// take makes the copy as the project is now. Unless it fails, release follows.
	take(ctx context.Context, setting labs.Setting) (*labs.Copy, error)
	// prepare does, before release, what it can of the next take. A failure is left for that take to report.
	prepare(ctx context.Context, setting labs.Setting)
	release()
	close()
}

// singleUse is the copier that reuses nothing.
func singleUse(newReusable func() reusable) labs.Copier {
	return func(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
		r := newReusable()
		taken, err := r.take(ctx, setting)
		if err != nil {
			r.close()
			return nil, err
		}
		taken.Close = func() {
			r.release()
			r.close()
		}
		return taken, nil
	}
}

// ownCopy is a view of the user's own folder.
type ownCopy struct {
	view    *workspace.View
	dir     string
	plugins []string
}

func (c *ownCopy) take(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
	if err := c.view.Take(ctx, setting.Folder); err != nil {
		return nil, fmt.Errorf("cannot work in %s: %w", c.dir, err)
	}
	taken := &labs.Copy{Root: c.view.Root(), Site: c.view.Site()}
	taken.Site.Plugins = c.plugins
	if err := taken.Rewind(ctx, setting.From); err != nil {
		c.release()
		return nil, err
	}
	taken.Root = taken.Root.Narrow(taken.Site.Project)
	return taken, nil
}

func (c *ownCopy) prepare(ctx context.Context, setting labs.Setting) {
	_ = c.view.Take(ctx, setting.Folder)
}
func (c *ownCopy) release() { c.view.Release() }
func (c *ownCopy) close()   { c.view.Close() }

// smallCopy serves until it or its project changes, and is then made again.
type smallCopy struct {
	newCopy labs.Copier
	source  func() workspace.Stamp // nil for a project that never changes

	copy *labs.Copy
	made copyState
}

type copyState struct {
	setting      labs.Setting
	source, copy workspace.Stamp
}

func (c *smallCopy) take(ctx context.Context, setting labs.Setting) (_ *labs.Copy, err error) {
	now := copyState{setting: setting}
	if c.source != nil {
		now.source = c.source()
	}
	if c.copy != nil {
		now.copy = c.copy.Root.StampAll()
	}
	if c.copy == nil || now != c.made {
		c.close()
		if c.copy, err = c.newCopy(ctx, setting); err != nil {
			return nil, err
		}
		c.made = copyState{setting, now.source, c.copy.Root.StampAll()}
	}
	return new(*c.copy), nil
}

func (c *smallCopy) prepare(ctx context.Context, setting labs.Setting) { _, _ = c.take(ctx, setting) }
func (c *smallCopy) release()                                          {}

func (c *smallCopy) close() {
	if c.copy != nil {
		c.copy.Close()
	}
	c.copy = nil
}

// noCopy is the folder itself.
type noCopy labs.Copy

func (c *noCopy) take(_ context.Context, setting labs.Setting) (*labs.Copy, error) {
	if setting.Folder != "" || setting.From != "" && setting.From != string(labs.InWork) {
		return nil, errors.New("only a copy can be put at another path or commit; leave out --in-place")
	}
	return new(labs.Copy(*c)), nil
}

func (*noCopy) prepare(context.Context, labs.Setting) {}
func (*noCopy) release()                              {}
func (*noCopy) close()                                {}
