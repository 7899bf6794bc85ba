package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// leadsOut are the settings by which a push could reach a real remote, or a command the original.
var leadsOut = regexp.MustCompile(`^(url|remote|branch|include|includeif|submodule|extensions)\.|^core\.(worktree|bare|fsmonitor)$`)

// namesRemote are the settings that hold a real remote's address.
var namesRemote = regexp.MustCompile(`^(remote|submodule)\..+\.(push)?url$`)

// globalConfig stands in for the user's and the machine's git config.
func (m *Mirror) globalConfig() string { return filepath.Join(m.root.Origin(), "global.gitconfig") }

// syncGit gives each repository in the copy a git directory and an origin of its own, unless they are still as they were made.
func (m *Mirror) syncGit(ctx context.Context) error {
	folders := m.of.repositories()
	sources, copies := []string{filepath.Join(os.Getenv("HOME"), ".gitconfig")}, []string{m.root.Origin()}
	for _, folder := range folders {
		own, common := gitDirs(filepath.Join(m.of.Top, folder))
		for _, part := range append(gitParts(own, common), gitPart{common, "config"}) {
			sources = append(sources, filepath.Join(part.dir, part.name))
		}
		copies = append(copies, filepath.Join(m.root.Project(), folder, ".git"))
	}
	before := stampTrees(sources...).Sum
	if m.gitStamp == before+stampTrees(copies...).Sum && lstat(m.globalConfig()).exists {
		return nil
	}
	for _, dir := range copies {
		RemoveAll(dir)
	}
	_, global, err := usersSettings(ctx, m.of.Top)
	if err := errors.Join(err, initGitDir(m.root.Origin(), true, nil)); err != nil {
		return err
	}
	global = slices.DeleteFunc(global, func(s setting) bool { return leadsOut.MatchString(s.key) })
	for i, folder := range folders {
		origin := m.root.Origin()
		if folder != "" {
			origin = filepath.Join(origin, "inner", fmt.Sprint(i, ".git"))
		}
		diversions, err := m.copyRepository(ctx, folder, origin)
		if err != nil {
			return err
		}
		global = append(diversions, global...) // of two for one address the first counts, and the inner one is right
	}
	if err := writeSettings(m.globalConfig(), global); err != nil {
		return err
	}
	m.gitStamp = before + stampTrees(copies...).Sum
	return nil
}

// copyRepository returns the settings that divert a push that spells out a real remote's address.
func (m *Mirror) copyRepository(ctx context.Context, folder, origin string) (diversions []setting, err error) {
	from, to := filepath.Join(m.of.Top, folder), filepath.Join(m.root.Project(), folder)
	all, _, err := usersSettings(ctx, from)
	if err != nil {
		return nil, err
	}
	settings := carry(all, origin)
	if m.lock != nil {
		// The copied index has the original's inodes. Heeding them, git would read every file again.
		settings = append(settings, setting{"core.checkstat", "minimal"}, setting{"core.trustctime", "false"})
	}
	own, common := gitDirs(from)
	if err := copyGitDir(own, common, filepath.Join(to, ".git"), false, settings); err != nil {
		return nil, err
	}
	for _, s := range all {
		if namesRemote.MatchString(s.key) && s.value != "" && !strings.HasPrefix(origin, s.value) {
			diversions = append(diversions, setting{"url." + origin + ".pushinsteadof", s.value})
		}
	}
	return diversions, makeOrigin(ctx, to, origin, settings)
}

// makeOrigin makes a bare repository with the branches that a work tree last saw on its remotes.
// Where two remotes have a branch of one name, origin's counts.
func makeOrigin(ctx context.Context, workTree, origin string, settings []setting) error {
	listing, err := Repo{Dir: workTree}.Git(ctx, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname) %(symref:lstrip=3)", "refs/remotes")
	if err != nil {
		return err
	}
	branches, head := map[string]string{}, ""
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		remote, branch, _ := strings.Cut(fields[0], "/")
		if len(fields) > 2 && (head == "" || remote == "origin") {
			head = fields[2]
		} else if len(fields) == 2 && branch != "" && (branches[branch] == "" || remote == "origin") {
			branches[branch] = fields[1]
		}
	}
	var refs strings.Builder
	first := ""
	for _, branch := range slices.Sorted(maps.Keys(branches)) {
		fmt.Fprintf(&refs, "%s refs/heads/%s\n", branches[branch], branch)
		if first == "" || branch == "main" || branch == "master" && first != "main" {
			first = branch
		}
	}
	format := slices.DeleteFunc(slices.Clone(settings), func(s setting) bool {
		return s.key != "core.repositoryformatversion" && s.key != "extensions.objectformat"
	})
	return errors.Join(
		initGitDir(origin, true, format),
		borrowObjects(filepath.Join(workTree, ".git", "objects"), filepath.Join(origin, "objects")),
		CopyTree(filepath.Join(workTree, ".git", "shallow"), filepath.Join(origin, "shallow")),
		os.WriteFile(filepath.Join(origin, "packed-refs"), []byte(refs.String()), 0o644),
		os.WriteFile(filepath.Join(origin, "HEAD"), []byte("ref: refs/heads/"+cmp.Or(head, first, "main")+"\n"), 0o644),
	)
}
