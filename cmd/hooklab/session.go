package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"hooklab/labs"
	"hooklab/sessions/doc"
)

// namedSession is a session, and where it came from.
type namedSession struct {
	labs.Session
	scene *labs.Scene // if it is built in
	lab   *labs.Lab   // if it is a lab's
}

// findSession resolves a session's name or a script's path. The lab, if one is given, is searched first.
func (a *app) findSession(ctx context.Context, name, labID string) (found namedSession, err error) {
	if lab, err := a.home.FindLab(ctx, a.library, labID); labID != "" && err != nil {
		return found, err
	} else if labID != "" && lab.Sessions[name].Steps != nil {
		return namedSession{Session: lab.Sessions[name], lab: lab}, nil
	}
	if found.scene, err = labs.FindScene(name); err == nil {
		found.Script = found.scene.Script
		return found, nil
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		err = doc.DecodeFile(name, &found.Session)
		return found, err
	}
	all, err := a.library.All()
	if err != nil {
		return found, err
	}
	known := labs.SceneIDs()
	for _, lab := range all {
		if session, ok := lab.Sessions[name]; ok {
			return namedSession{Session: session, lab: lab}, nil
		}
		known = append(known, slices.Sorted(maps.Keys(lab.Sessions))...)
	}
	return found, fmt.Errorf("%q is neither a script file nor a session: %s", name, doc.Suggest(name, known))
}
