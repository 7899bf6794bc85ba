package main

import (
	"cmp"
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

// findSession resolves a session's name or a script's path. It searches first the lab that is given,
// or else the one whose workspace this is.
func (a *app) findSession(ctx context.Context, name, labID string) (found namedSession, err error) {
	var own *labs.Lab
	if labID = cmp.Or(labID, a.labHere()); labID != "" {
		if own, err = a.home.FindLab(ctx, a.library, labID); err != nil {
			return found, err
		} else if own.Sessions[name].Steps != nil {
			return namedSession{Session: own.Sessions[name], lab: own}, nil
		}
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
		known = slices.AppendSeq(known, maps.Keys(lab.Sessions))
	}
	what := "a session"
	if own != nil {
		what, known = "a session of "+own.ID, slices.Collect(maps.Keys(own.Sessions))
	}
	slices.Sort(known)
	return found, fmt.Errorf("%q is neither a script file nor %s: %s", name, what, doc.Suggest(name, slices.Compact(known)))
}
