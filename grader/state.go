package grader

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions/hooks"
)

var placeNames = map[labs.Where]string{labs.InWork: "", labs.AtHead: " at HEAD", labs.OnOrigin: " on origin"}

// checkState tests the files, git and the configuration as they are afterwards.
func (c *checker) checkState(ctx context.Context, e labs.Expect) {
	usesGit := e.Committed != nil || e.OriginKeeps != "" || slices.ContainsFunc(e.Files, func(f labs.FileExpect) bool { return f.At != nil })
	if err := c.scratch.CheckGitIdle(); usesGit && err != nil {
		c.require(false, "a repository at rest", err.Error(), capital(closed(err.Error())))
		return
	}
	for _, file := range e.Files {
		c.lookAt(changes(file.Path))
		if file.At == nil {
			file.At = []labs.Where{labs.InWork}
		}
		for _, where := range file.At {
			c.checkFile(ctx, file, where)
		}
	}
	c.lookNowhere()
	if e.Committed != nil {
		c.checkCommitted(ctx, e.Committed)
	}
	if e.OriginKeeps != "" {
		id := c.scratch.Commit(e.OriginKeeps)
		_, err := c.scratch.Root.OriginRepo().Git(ctx, "merge-base", "--is-ancestor", id, "refs/heads/main")
		c.require(err == nil, fmt.Sprintf("origin's main to keep the commit %.7s", id), "its history was rewritten",
			fmt.Sprintf("The history of origin's main was rewritten: it has lost the commit %.7s.", id))
	}
	c.checkLoaded(e)
	if command := strings.TrimSpace(e.Run); command != "" {
		c.lookAt(noFrame)
		err := c.scratch.Shell(ctx, e.Run).Failure()
		name := "The command " + quote(command)
		if len(command) > 60 || strings.Contains(command, "\n") {
			name = "The script that checks the result"
		}
		c.require(err == nil, quote(command)+" to succeed", "it failed: "+quote(fmt.Sprint(err)),
			name+" failed: "+quote(fmt.Sprint(err))+".")
	}
}

func (c *checker) checkCommitted(ctx context.Context, paths []string) {
	args := append([]string{"status", "--porcelain", "--untracked-files=all", "--"}, paths...)
	status, err := c.scratch.Root.Repo().Git(ctx, args...)
	observed := "git status shows " + quote(cmp.Or(strings.TrimSpace(status), fmt.Sprint(err)))
	var files []string
	for line := range strings.Lines(status) {
		files = append(files, strings.TrimSpace(line[min(len("XY "), len(line)):]))
	}
	sentence := "There are uncommitted changes to " + clip(strings.Join(files, ", "), 200) + "."
	if err != nil {
		sentence = "git cannot say what is committed: " + closed(err.Error())
	}
	c.require(err == nil && status == "", strings.Join(paths, " and ")+" to be committed", observed, sentence)
}

func (c *checker) checkFile(ctx context.Context, file labs.FileExpect, where labs.Where) {
	name := file.Path + placeNames[where]
	content, err := c.read(ctx, file.Path, where)
	exists := file.Exists
	// A file that is only to lack something may as well be absent.
	if exists == nil && (file.Lacks == nil || file.Has != nil) {
		exists = new(true)
	}
	c.either(exists, err == nil,
		miss{name + " to exist", "it does not", "There is no " + name + "."},
		miss{name + " not to exist", "it exists", "There should be no " + name + ", but there is."})
	c.text(&file.Text, content, name, name+" holds")
	if file.SameAs != "" {
		id := c.scratch.Commit(file.SameAs)
		original, err := c.scratch.Root.Repo().Git(ctx, "cat-file", "blob", id+":"+file.Path)
		c.require(err == nil && content == original, fmt.Sprintf("%s to be as it was in %.7s", name, id), "it differs",
			fmt.Sprintf("%s is not as it was in the commit %.7s.", name, id))
	}
}

func (c *checker) read(ctx context.Context, name string, where labs.Where) (string, error) {
	switch where {
	case labs.AtHead:
		return c.scratch.Root.Repo().Git(ctx, "cat-file", "blob", "HEAD:"+name)
	case labs.OnOrigin:
		return c.scratch.Root.OriginRepo().Git(ctx, "cat-file", "blob", "refs/heads/main:"+name)
	default:
		return c.readWork(name)
	}
}

func (c *checker) readWork(name string) (string, error) {
	path, err := c.scratch.Root.Resolve(name)
	if err != nil {
		return "", err
	}
	return c.scratch.Site.Files.Read(path)
}

func (c *checker) checkLoaded(e labs.Expect) {
	if e.Loaded == nil && e.Dropped == nil {
		return
	}
	config := c.agent.Load(c.scratch.Site, c.scratch.Site.Project, hooks.Options{})
	const dropped = "files and entries that do not load"
	if n := len(config.Dropped); e.Dropped != nil && n > 0 {
		first := config.Dropped[0]
		observed := fmt.Sprintf("%s:%d: %s", first.File, first.Line, first.Reason)
		c.require(e.Dropped.Holds(n), fmt.Sprint(dropped, ": ", e.Dropped), observed, notLoaded(first))
	}
	c.count(e.Dropped, len(config.Dropped), dropped, "Everything loads, but "+amount(e.Dropped)+" should not.")
	for _, want := range e.Loaded {
		inScope := func(at hooks.Place) bool { return want.Scope == "" || at.Scope == want.Scope }
		n, noun, which := 0, strings.TrimSpace(want.Event+" hook"), ""
		if want.Server != "" {
			noun, which = "MCP server", " named "+want.Server
		}
		for _, hook := range config.Hooks {
			ofEvent := want.Server == "" && (want.Event == "" || hook.Event == want.Event)
			worded := want.Command == "" || hook.Command == want.Command
			n += hooks.Count(ofEvent && worded && inScope(hook.Place) && timed(hook, want.Timeout))
		}
		for _, server := range config.Servers {
			n += hooks.Count(server.Name == want.Server && inScope(server.Place))
		}
		if want.Command != "" {
			which += " with the text “" + want.Command + "”"
		}
		if want.Scope != "" {
			which += " in the " + want.Scope + " scope"
		}
		if want.Timeout != nil {
			which += fmt.Sprintf(" with a timeout of %s seconds", want.Timeout)
		}
		count := cmp.Or(want.Count, &labs.Count{Min: new(1)})
		sentence := fmt.Sprintf("%s loads %s%s", c.agent.Profile().Name, some(n, noun), which)
		if n > 0 || !count.Holds(1) {
			sentence += ", but should load " + amount(count)
		}
		if sentence += "."; len(config.Dropped) > 0 && n == 0 {
			sentence += " " + notLoaded(config.Dropped[0])
		}
		c.count(count, n, noun+"s"+which, sentence)
	}
}

// timed reports whether a hook sets a timeout in the range, if there is a range.
func timed(hook hooks.Hook, seconds *labs.Count) bool {
	if seconds == nil {
		return true
	}
	whole := min(hook.Timeout, math.MaxInt32)
	return hook.Timeout > 0 && seconds.Holds(int(math.Floor(whole))) && seconds.Holds(int(math.Ceil(whole)))
}
