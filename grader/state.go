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
	"hooklab/sessions/workspace"
)

var placeNames = map[labs.Where]string{labs.InWork: "", labs.AtHead: " at HEAD", labs.OnOrigin: " on origin"}

// checkState tests the files, git and the configuration as they are afterwards.
func (c *checker) checkState(ctx context.Context, e labs.Expect) {
	usesGit := e.Committed != nil || e.OriginKeeps != "" || slices.ContainsFunc(e.Files, func(f labs.FileExpect) bool { return f.At != nil })
	if err := c.set.CheckGitIdle(); usesGit && err != nil {
		c.require(false, "a repository at rest", err.Error())
		return
	}
	for _, file := range e.Files {
		if file.At == nil {
			file.At = []labs.Where{labs.InWork}
		}
		for _, where := range file.At {
			c.checkFile(ctx, file, where)
		}
	}
	if e.Committed != nil {
		status, err := c.set.Root.Repo().Git(ctx, append([]string{"status", "--porcelain", "--untracked-files=all", "--"}, e.Committed...)...)
		c.require(err == nil && status == "", strings.Join(e.Committed, " and ")+" to be committed", "git status shows "+quote(cmp.Or(strings.TrimSpace(status), fmt.Sprint(err))))
	}
	if e.OriginKeeps != "" {
		id := c.set.Commit(e.OriginKeeps)
		_, err := workspace.Repo{Dir: c.set.Site.Origin}.Git(ctx, "merge-base", "--is-ancestor", id, "refs/heads/main")
		c.require(err == nil, fmt.Sprintf("origin's main to keep the commit %.7s", id), "its history was rewritten")
	}
	c.checkLoaded(e)
	if e.Run != "" {
		err := c.set.Shell(ctx, e.Run).Failure()
		c.require(err == nil, quote(strings.TrimSpace(e.Run))+" to succeed", "it failed: "+quote(fmt.Sprint(err)))
	}
}

func (c *checker) checkFile(ctx context.Context, file labs.FileExpect, where labs.Where) {
	name := file.Path + placeNames[where]
	content, err := c.read(ctx, file.Path, where)
	exists := file.Exists
	// A file that is only to lack something may as well be absent.
	if exists == nil && (file.Lacks == nil || file.Has != nil) {
		exists = new(true)
	}
	c.either(exists, err == nil, name+" to exist", "it exists", name+" not to exist", "it does not")
	c.text(&file.Text, content, name)
	if file.SameAs != "" {
		id := c.set.Commit(file.SameAs)
		original, err := c.set.Root.Repo().Git(ctx, "cat-file", "blob", id+":"+file.Path)
		c.require(err == nil && content == original, fmt.Sprintf("%s to be as it was in %.7s", name, id), "it differs")
	}
}

func (c *checker) read(ctx context.Context, name string, where labs.Where) (string, error) {
	switch where {
	case labs.AtHead:
		return c.set.Root.Repo().Git(ctx, "cat-file", "blob", "HEAD:"+name)
	case labs.OnOrigin:
		return workspace.Repo{Dir: c.set.Site.Origin}.Git(ctx, "cat-file", "blob", "refs/heads/main:"+name)
	default:
		path, err := c.set.Root.Resolve(name)
		if err != nil {
			return "", err
		}
		return c.set.Site.Files.Read(path)
	}
}

func (c *checker) checkLoaded(e labs.Expect) {
	if e.Loaded == nil && e.Dropped == nil {
		return
	}
	config := c.agent.Load(c.set.Site, c.set.Site.Project)
	if e.Dropped != nil && len(config.Dropped) > 0 {
		first := config.Dropped[0]
		c.require(e.Dropped.Holds(len(config.Dropped)), fmt.Sprint("files and entries that do not load: ", e.Dropped), fmt.Sprintf("%s:%d: %s", first.File, first.Line, first.Reason))
	}
	c.count(e.Dropped, len(config.Dropped), "files and entries that do not load")
	for _, want := range e.Loaded {
		inScope := func(at hooks.Place) bool { return want.Scope == "" || at.Scope == want.Scope }
		n, what := 0, strings.TrimSpace(want.Event+" hooks")
		if want.Server != "" {
			what = "MCP servers named " + want.Server
		}
		for _, hook := range config.Hooks {
			n += hooks.Count(want.Server == "" && (want.Event == "" || hook.Event == want.Event) && inScope(hook.Place) && timed(hook, want.Timeout))
		}
		for _, server := range config.Servers {
			n += hooks.Count(server.Name == want.Server && inScope(server.Place))
		}
		if want.Scope != "" {
			what += " in the " + want.Scope + " scope"
		}
		if want.Timeout != nil {
			what += fmt.Sprintf(" with a timeout of %s seconds", want.Timeout)
		}
		c.count(cmp.Or(want.Count, &labs.Count{Min: new(1)}), n, what)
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
