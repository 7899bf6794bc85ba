package labs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

var idShape = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// LoadDir reads the lab in a folder.
func LoadDir(dir string) (*Lab, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	lab, err := load(os.DirFS(abs), dir, filepath.Base(abs))
	if err == nil {
		lab.Dir = abs
	}
	return lab, err
}

// load reads a lab and checks that its parts refer to each other rightly. dir is for messages.
func load(files fs.FS, dir, id string) (*Lab, error) {
	lab := &Lab{ID: id, Assets: Assets{files}, File: path.Join(dir, "lab.yaml"), Sessions: map[string]Session{}}
	read := func(name string) ([]byte, error) {
		data, err := doc.ReadFS(files, name)
		if errors.Is(err, fs.ErrNotExist) {
			err = errors.New("a lab needs this file; `hooklab lab new DIR` makes one that has everything")
		}
		return data, doc.InFile(path.Join(dir, name), err)
	}
	definition, err := read("lab.yaml")
	if err != nil {
		return nil, err
	}
	root, err := doc.Parse(definition)
	if format := root.Get("format"); format.Float() > Format {
		err = doc.Errorf(format.Line, "it is in format %s, and this hooklab reads up to %d; upgrade hooklab", format.Text, Format)
	} else if err == nil {
		err = doc.Bind(root, lab)
	}
	if err != nil {
		return nil, doc.InFile(lab.File, err)
	}
	briefing, briefingErr := read("briefing.md")
	journal, journalErr := read("journal.md")
	lab.Briefing, lab.Journal = doc.Text(briefing), parseJournal(lab.ID, doc.Text(journal))
	errs := []error{briefingErr, journalErr}
	scripts, _ := fs.Glob(files, "sessions/*.*")
	for _, name := range scripts {
		var session Session
		data, err := read(name)
		errs = append(errs, err, doc.Decode(path.Join(dir, name), data, &session))
		session.Assets = lab.Assets
		lab.Sessions[strings.TrimSuffix(path.Base(name), path.Ext(name))] = session
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return lab, errors.Join(lab.crossCheck(dir), lab.loadScoreboard(dir))
}

// Validate implements doc.Validator.
func (l *Lab) Validate() (err error) {
	l.Track, l.Project = cmp.Or(l.Track, "Your labs"), cmp.Or(l.Project, "project")
	switch {
	case l.Format < 1:
		return fmt.Errorf(`a lab needs "format: %d"`, Format)
	case !idShape.MatchString(l.ID) || l.ID == TopicsID:
		return doc.Errorf(l.lineOf("id"), `%q cannot be a lab's "id"; use lower-case letters, digits and dashes`, l.ID)
	case !filepath.IsLocal(l.Project) || strings.Contains(l.Project, "/") || l.Project == ".":
		return doc.Errorf(l.lineOf("project"), `"project" should be the plain name of a folder`)
	case len(l.History) == 0, len(l.Answers) == 0, !slices.ContainsFunc(l.Checks, func(c Check) bool { return !c.Extension }):
		return errors.New(`a lab needs "history", "answers", and "checks" that are not all extensions`)
	}
	if l.Agent, err = agents.Find(cmp.Or(l.AgentID, agents.IDs()[0])); err != nil {
		return doc.Errorf(l.lineOf("agent"), "%v", err)
	}
	return required("a lab", "title", l.Title)
}

// lineOf is the line of a top-level key, or of the lab if it has no such key.
func (l *Lab) lineOf(key string) int {
	return doc.Source{Node: cmp.Or(l.Node.Get(key), l.Node)}.Line()
}

// Session finds one of the lab's sessions, or a built-in one.
func (l *Lab) Session(name string) (Session, error) {
	if session, ok := l.Sessions[name]; ok {
		return session, nil
	}
	if scene, err := FindScene(name); err == nil {
		return Session{Script: scene.Script}, nil
	}
	return Session{}, hooks.OneOf("session", name, append(slices.Sorted(maps.Keys(l.Sessions)), SceneIDs()...)...)
}
