package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// leadsOut are the settings by which a push could reach a real remote, or a command the original.
var leadsOut = regexp.MustCompile(
	`^(url|remote|branch|include|includeif|submodule|extensions)\.|^core\.(worktree|bare|fsmonitor)$|^lfs\.(storage|(push)?url)$`)

// namesRemote are the settings that hold a real remote's address.
var namesRemote = regexp.MustCompile(`^(remote|submodule)\..+\.(push)?url$`)

// gitState is what git knows of a user's project. It is read once, and again when it changes.
type gitState struct {
	stamp        uint64
	repositories []repository // outermost first
	global       []setting    // the user's and the machine's
}

// repository is a work tree in the project.
type repository struct {
	folder            string // from the top, as "" or "a/b/"
	tree, own, common string // see gitDirs
	settings          []setting
	branches          map[string]string // the commits that it last saw on its remotes
	head              string            // the remote's default branch, if that is known
}

// readGit reads the work trees in some folders. The caller holds the lock.
func (o *Original) readGit(ctx context.Context, folders []string) (*gitState, error) {
	sources := []string{filepath.Join(os.Getenv("HOME"), ".gitconfig")}
	var repos []repository
	for _, folder := range folders {
		repo := repository{folder: folder, tree: filepath.Join(o.Top, folder)}
		own, common := gitDirs(repo.tree)
		repo.own, repo.common = resolve(own), resolve(common)
		for _, part := range append(gitParts(own, common), gitPart{common, "config"}, gitPart{common, "worktrees"}) {
			sources = append(sources, filepath.Join(part.dir, part.name))
		}
		repos = append(repos, repo)
	}
	state := &gitState{stamp: stampTrees(sources...).Sum}
	if o.git != nil && o.git.stamp == state.stamp {
		return o.git, nil
	}
	all, global, err := usersSettings(ctx, o.Top)
	if err != nil {
		return nil, err
	}
	state.global = slices.DeleteFunc(global, func(s setting) bool { return leadsOut.MatchString(s.key) })
	for _, repo := range repos {
		if repo.settings = all; repo.folder != "" {
			repo.settings, _, err = usersSettings(ctx, repo.tree)
		}
		// An inner one that git cannot read is a fixture or a leftover, and as good as a plain folder.
		if err := cmp.Or(err, repo.readBranches(ctx)); err == nil {
			state.repositories = append(state.repositories, repo)
		} else if repo.folder == "" || ctx.Err() != nil {
			return nil, fmt.Errorf("git cannot read the repository %s; `git status` there should say why: %w", repo.tree, err)
		}
	}
	o.git = state
	return state, nil
}

// readBranches takes origin's branch where two remotes have one of the same name.
func (r *repository) readBranches(ctx context.Context) error {
	const format = "--format=%(refname:lstrip=2) %(objectname) %(symref:lstrip=3)"
	listing, err := usersRepo(r.tree).Git(ctx, "for-each-ref", format, "refs/remotes")
	r.branches = map[string]string{}
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		remote, branch, _ := strings.Cut(fields[0], "/")
		if len(fields) > 2 && (r.head == "" || remote == "origin") {
			r.head = fields[2]
		} else if len(fields) == 2 && branch != "" && (r.branches[branch] == "" || remote == "origin") {
			r.branches[branch] = fields[1]
		}
	}
	return err
}

// links are the entries of its git folders that are links, as some tools make them.
func (r repository) links() (paths []string) {
	for _, dir := range slices.Compact([]string{r.own, r.common}) {
		for _, entry := range listFolder(dir) {
			if entry.Type() == fs.ModeSymlink && entry.Name() != "hooks" {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// folders are all those that git writes to for this repository, if only to renew a time.
func (r repository) folders() []string {
	return existingFolders(slices.Concat([]string{r.own, r.common}, r.links(), objectFolders(r.common+"/objects")))
}

func (r repository) addresses() (urls []string) {
	for _, s := range r.settings {
		if namesRemote.MatchString(s.key) && s.value != "" {
			urls = append(urls, s.value)
		}
	}
	return urls
}

// localRemotes are the remotes that are folders on this machine.
func (r repository) localRemotes() (dirs []string) {
	for _, url := range r.addresses() {
		dirs = append(dirs, Abs(r.tree, strings.TrimPrefix(url, "file://")))
	}
	return existingFolders(dirs)
}

func existingFolders(paths []string) (dirs []string) {
	for _, path := range paths {
		if dir := resolve(path); lstat(dir).mode.IsDir() {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// origin is the bare repository that stands for a repository's remotes. Work trees of one repository share it.
func (g *gitState) origin(root Root, repo repository) string {
	first := slices.IndexFunc(g.repositories, func(r repository) bool { return r.common == repo.common })
	if g.repositories[first].folder == "" {
		return root.Origin()
	}
	return filepath.Join(root.Origin(), "inner", fmt.Sprint(first, ".git"))
}

// globalConfig stands in for the user's and the machine's git config.
func globalConfig(root Root) string { return filepath.Join(root.Origin(), "global.gitconfig") }

// makeOrigins makes the origins, which borrow the objects that a function names, and a global
// config that diverts a push that spells out a real remote's address.
func (g *gitState) makeOrigins(root Root, objects func(repository) []string) error {
	var errs []error
	if len(g.repositories) == 0 || g.repositories[0].folder != "" {
		errs = append(errs, initGitDir(root.Origin(), true, nil))
	}
	global := g.global
	for _, repo := range g.repositories {
		origin := g.origin(root, repo)
		errs = append(errs, repo.makeOrigin(origin, objects(repo)))
		for _, url := range repo.addresses() {
			if !strings.HasPrefix(origin, url) {
				// Of two for one address the first counts, and the inner one is right.
				global = append([]setting{{"url." + origin + ".pushinsteadof", url}}, global...)
			}
		}
	}
	return errors.Join(append(errs, os.WriteFile(globalConfig(root), []byte(formatSettings(global)), 0o644))...)
}

func (r repository) makeOrigin(origin string, objects []string) error {
	var refs strings.Builder
	first := ""
	for _, branch := range slices.Sorted(maps.Keys(r.branches)) {
		fmt.Fprintf(&refs, "%s refs/heads/%s\n", r.branches[branch], branch)
		if first == "" || branch == "main" || branch == "master" && first != "main" {
			first = branch
		}
	}
	format := slices.DeleteFunc(slices.Clone(r.settings), func(s setting) bool {
		return s.key != "core.repositoryformatversion" && s.key != "extensions.objectformat"
	})
	return errors.Join(
		initGitDir(origin, true, format),
		borrowObjects(filepath.Join(origin, "objects"), objects...),
		CopyTree(resolve(filepath.Join(r.common, "shallow")), filepath.Join(origin, "shallow")),
		os.WriteFile(filepath.Join(origin, "packed-refs"), []byte(refs.String()), 0o644),
		os.WriteFile(filepath.Join(origin, "HEAD"), []byte("ref: refs/heads/"+cmp.Or(r.head, first, "main")+"\n"), 0o644),
	)
}
