package labs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/tools"
)

const scoreboardFile = "scoreboard.yaml"

// Scoreboard is a set of tasks by which a committed harness is measured.
type Scoreboard struct {
	Harness   []string `doc:"harness"`   // paths whose uncommitted changes earn a warning
	Protected []string `doc:"protected"` // patterns, as in .gitignore
	Tasks     []Task   `doc:"tasks"`
}

// Task is one request, and several ways in which a model might go about it.
type Task struct {
	doc.Source
	ID     string `doc:"id"`
	Title  string `doc:"title"`
	Prompt string `doc:"prompt"` // for the takes that have none of their own
	// Tickets gives, for each protected file that the task may change, the ticket that the file must cite.
	Tickets map[string]string `doc:"tickets"`
	Takes   []Test            `doc:"takes"`
}

// Validate implements doc.Validator.
func (s *Scoreboard) Validate() error {
	if len(s.Tasks) == 0 {
		return errors.New(`a scoreboard needs "tasks"`)
	}
	return nil
}

// Validate implements doc.Validator.
func (t *Task) Validate() error {
	if len(t.Takes) == 0 {
		return errors.New(`a task needs "takes"`)
	}
	for i, take := range t.Takes {
		if !take.Plays() || take.Fire != nil || take.Each != nil || take.Agents != nil || take.From != "" {
			return fmt.Errorf(`take %d should play one session from HEAD: give it a call, "steps" or "session", and no "fire", "each", "agents" or "from"`, i+1)
		}
		if take.Prompt == "" && t.Prompt != "" {
			// A test is bound afresh from its node for each run.
			t.Takes[i].Node = take.Node.With("prompt", t.Prompt)
			t.Takes[i].Node.Line = take.Line()
		}
	}
	return required("a task", "id", t.ID, "title", t.Title)
}

// Protects reports whether a change to a file needs a ticket.
func (s *Scoreboard) Protects(file string) bool {
	return slices.ContainsFunc(s.Protected, func(pattern string) bool { return tools.MatchPath(pattern, file) })
}

// Covers reports whether a file cites the task's ticket for it. A deleted file, whose content is nil, cannot.
func (t Task) Covers(file string, content *string) bool {
	ticket, ok := t.Tickets[file]
	return ok && content != nil && strings.Contains(*content, ticket)
}

// loadScoreboard reads the lab's scoreboard, if it has one. Its sessions must have been read.
func (l *Lab) loadScoreboard(dir string) error {
	file := path.Join(dir, scoreboardFile)
	data, err := doc.ReadFS(l.Assets.FS, scoreboardFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return doc.InFile(file, err)
	}
	l.Scoreboard = &Scoreboard{}
	if err := doc.Decode(file, data, l.Scoreboard); err != nil {
		return err
	}
	inFile := *l
	inFile.File = file
	r := references{Lab: &inFile}
	var ids []string
	for _, task := range l.Scoreboard.Tasks {
		ids = r.unique(task.Line(), ids, task.ID)
		r.check(Check{Tests: task.Takes})
	}
	return errors.Join(r.errs...)
}

// Scorable is an error if the lab has no scoreboard.
func (l *Lab) Scorable() error {
	if l.Scoreboard == nil {
		return fmt.Errorf("the lab %s has no scoreboard; `hooklab check %s` grades it", l.ID, l.ID)
	}
	return nil
}

// Scored lists the labs that have a scoreboard, in teaching order.
func (l *Library) Scored() ([]*Lab, error) {
	all, err := l.All()
	return slices.DeleteFunc(all, func(lab *Lab) bool { return lab.Scoreboard == nil }), err
}
