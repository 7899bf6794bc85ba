package playground

import (
	"context"
	"errors"
	"fmt"

	"hooklab/labs"
	"hooklab/sessions/workspace"
)

// keeper holds one copy of a project, for one run at a time.
type keeper interface {
	// take makes the copy as the project is now. Unless it fails, release follows.
	take(ctx context.Context, setting labs.Setting) (*labs.Copy, error)
	// tidy does, before release, what it can of the next take. A failure is left for that take to report.
	tidy(ctx context.Context, setting labs.Setting)
	release()
	close()
}

// once is the stage that has a new keeper for each set.
func once(keep func() keeper) labs.Copier {
	return func(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
		k := keep()
		set, err := k.take(ctx, setting)
		if err != nil {
			k.close()
			return nil, err
		}
		set.Close = func() {
			k.release()
			k.close()
		}
		return set, nil
	}
}

// mirrorKeeper syncs a copy of the user's own folder.
type mirrorKeeper struct {
	mirror *workspace.Mirror
	dir    string
}

func (k *mirrorKeeper) take(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
	if err := k.mirror.Take(ctx, setting.Folder); err != nil {
		return nil, fmt.Errorf("cannot copy %s: %w", k.dir, err)
	}
	set := &labs.Copy{Root: k.mirror.Root(), Site: k.mirror.Site()}
	if err := set.Rewind(ctx, setting.From); err != nil {
		k.release()
		return nil, err
	}
	set.Root.Name, _ = workspace.Within(set.Root.Dir, set.Site.Project)
	return set, nil
}

func (k *mirrorKeeper) tidy(ctx context.Context, setting labs.Setting) {
	_ = k.mirror.Take(ctx, setting.Folder)
}
func (k *mirrorKeeper) release() { k.mirror.Release() }
func (k *mirrorKeeper) close()   { k.mirror.Close() }

// restager reuses a small project's set until either of them changes, and then makes another.
type restager struct {
	stage  labs.Copier
	source func() workspace.Stamp // nil for a project that never changes

	set  *labs.Copy
	made state
}

type state struct {
	setting      labs.Setting
	source, copy workspace.Stamp
}

func (k *restager) take(ctx context.Context, setting labs.Setting) (_ *labs.Copy, err error) {
	now := state{setting: setting}
	if k.source != nil {
		now.source = k.source()
	}
	if k.set != nil {
		now.copy = k.set.Root.StampAll()
	}
	if k.set == nil || now != k.made {
		k.close()
		if k.set, err = k.stage(ctx, setting); err != nil {
			return nil, err
		}
		k.made = state{setting, now.source, k.set.Root.StampAll()}
	}
	return new(*k.set), nil
}

func (k *restager) tidy(ctx context.Context, setting labs.Setting) { _, _ = k.take(ctx, setting) }
func (k *restager) release()                                       {}

func (k *restager) close() {
	if k.set != nil {
		k.set.Close()
	}
	k.set = nil
}

// inPlaceKeeper has no copy: its set is the folder itself.
type inPlaceKeeper labs.Copy

func (k *inPlaceKeeper) take(_ context.Context, setting labs.Setting) (*labs.Copy, error) {
	if setting.Folder != "" || setting.From != "" && setting.From != string(labs.InWork) {
		return nil, errors.New("only a copy can be put at another path or commit; leave out --in-place")
	}
	return new(labs.Copy(*k)), nil
}

func (*inPlaceKeeper) tidy(context.Context, labs.Setting) {}
func (*inPlaceKeeper) release()                           {}
func (*inPlaceKeeper) close()                             {}
