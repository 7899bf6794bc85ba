package workspace

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Gaps are the ways in which a view is not the project, or not apart from everything else.
type Gaps struct {
	WhyCopy string // "" under an overlay
	// Links lead out of the project, where a write is real.
	Links []Link
	// Warnings say where a run may go wrong, or may reach the original.
	Warnings []string

	redirect redirect
}

// anyCopy stands for a copy, where only the fact of redirecting matters.
var anyCopy = Root{Dir: "/copy", Name: "copy"}

// Link is a symbolic link, named from the top of the project.
type Link struct{ Name, Target string }

// Misses reports whether a file's text spells out a path that leads to the original, past the view.
func (g Gaps) Misses(file, text string) bool {
	if g.redirect.path(file) != file && installed.MatchString(file) && isDependency(file) {
		return false // the copy has it redirected
	}
	return !strings.ContainsRune(text, 0) && g.redirect.text(text) != text
}

func isDependency(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return slices.Contains(dependencies, part) })
}

// Gaps looks at the project as it is now. It starts nothing that the project or its git config names.
func (o *Original) Gaps(ctx context.Context) (gaps Gaps, err error) {
	if gaps.WhyCopy, err = o.WhyCopy(ctx); err != nil {
		return gaps, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := o.findTop(ctx); err != nil {
		return gaps, err
	}
	var links []string
	if gaps.WhyCopy == "" {
		if err := o.scan(ctx); err != nil {
			return gaps, err
		}
		if links = o.layout.links; o.layout.partial {
			gaps.warn("The project was too large to search whole. A push from a repository that lies deep in it would reach its real remote.")
		}
	} else {
		if err := o.update(ctx); err != nil {
			return gaps, err
		}
		links = slices.Sorted(maps.Keys(o.links))
		o.warnOfCopy(&gaps)
	}
	for _, name := range links {
		target := resolve(filepath.Join(o.Top, name))
		// A virtual environment's link to its interpreter is no news.
		if _, inside := Within(o.Top, target); !inside && !installed.MatchString(name) && !o.leadsBack[name] {
			gaps.Links = append(gaps.Links, Link{name, target})
		}
	}
	for _, repo := range o.git.repositories {
		repo.warn(&gaps, o.git.global)
	}
	return gaps, nil
}

func (g *Gaps) warn(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(g.Warnings, line) {
		g.Warnings = append(g.Warnings, line)
	}
}

func (o *Original) warnOfCopy(gaps *Gaps) {
	gaps.redirect = o.redirect(anyCopy)
	if o.gaveUp {
		gaps.warn("It ran again in a copy, because %s.", o.whyCopy)
	}
	if o.isHome() {
		gaps.warn("This is your home folder, so the copy holds only the agents' settings. A path with ~ or $HOME leads to your real files.")
	}
	for _, name := range o.ignores.leftOut() {
		gaps.warn("The copy goes without %s, which is ignored and large. A hook that needs it may answer wrongly.", name)
	}
	for _, name := range slices.Sorted(maps.Keys(o.leadsBack)) {
		if o.leadsBack[name] {
			gaps.warn("The copy goes without the link %s, since the original can be reached through it.", name)
		}
	}
	for _, file := range o.outsideInstalls() {
		gaps.warn("%s leads Python to the original, so code that imports the project does not see the session's edits.", file)
	}
}

// outsideInstalls finds editable installs of the project in the Python environments on the PATH, and in the user's own.
func (o *Original) outsideInstalls() (files []string) {
	if o.installs != nil {
		return o.installs
	}
	gaps := Gaps{redirect: o.redirect(anyCopy)}
	o.installs = []string{}
	for _, bin := range append(filepath.SplitList(os.Getenv("PATH")), os.Getenv("HOME")+"/.local/bin") {
		for _, pattern := range []string{"*.pth", "*.egg-link", "__editable__*.py"} {
			found, _ := filepath.Glob(filepath.Join(filepath.Dir(bin), "lib/python*/site-packages", pattern))
			for _, file := range found {
				text, _ := Files{}.Read(file)
				if !Contains(o.Top, file) && gaps.Misses(file, text) && !slices.Contains(o.installs, file) {
					o.installs = append(o.installs, file)
				}
			}
		}
	}
	return o.installs
}

// warn names the settings that a view goes without, where git then behaves differently.
func (r repository) warn(gaps *Gaps, global []setting) {
	for _, s := range r.settings {
		filter, isFilter := strings.CutPrefix(s.key, "filter.")
		filter = strings.TrimSuffix(filter, filepath.Ext(filter))
		switch {
		case isFilter && filter != "lfs" && !slices.Contains(global, s):
			gaps.warn("Git runs without the repository's filter %s, so the files that need it may look modified.", filter)
		case strings.HasSuffix(s.key, ".promisor") || s.key == "extensions.partialclone":
			gaps.warn("This is a partial clone, and nothing is fetched during a run, so git may fail on files of earlier commits.")
		}
	}
}
