package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// maxCopiedObjects is the size up to which a copy gets its own objects. Above it
// the copy borrows the original's, which git reads but never adds to.
const maxCopiedObjects = 8 << 20

type setting struct{ key, value string }

// carried are the settings that describe a repository. The rest could start
// programs or lead back to the original, so a copy goes without them.
var carried = regexp.MustCompile(`^(core\.(repositoryformatversion|filemode|autocrlf|ignorecase|symlinks|precomposeunicode|sparsecheckout(cone)?)` +
	`|extensions\.(objectformat|refstorage)|user\.(name|email)|push\.default|branch\..+\.merge)$`)

var remoteURL = regexp.MustCompile(`^remote\.(.+)\.url$`)

func remote(name, url string) []setting {
	return []setting{{"remote." + name + ".url", url}, {"remote." + name + ".fetch", "+refs/heads/*:refs/remotes/" + name + "/*"}}
}

// initGitDir does the work of git init, with no template and no process.
func initGitDir(dir string, bare bool, settings []setting) error {
	for _, sub := range []string{"objects", "refs"} {
		if err := os.MkdirAll(filepath.Join(dir, sub), 0o755); err != nil {
			return err
		}
	}
	var config strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	previous := ""
	for _, s := range append([]setting{
		{"core.repositoryformatversion", "0"},
		{"core.filemode", "true"},
		{"core.autocrlf", "false"},
		{"core.bare", strconv.FormatBool(bare)},
		{"user.name", "Learner"},
		{"user.email", "learner@example.invalid"},
		{"commit.gpgsign", "false"},
		{"tag.gpgsign", "false"},
		{"push.gpgsign", "false"},
		{"gc.auto", "0"},
		{"maintenance.auto", "false"},
	}, settings...) {
		dot := strings.LastIndex(s.key, ".")
		section := s.key[:dot]
		if name, sub, ok := strings.Cut(section, "."); ok {
			section = name + ` "` + escape(sub) + `"`
		}
		if section != previous {
			fmt.Fprintf(&config, "[%s]\n", section)
		}
		previous = section
		fmt.Fprintf(&config, "\t%s = \"%s\"\n", s.key[dot+1:], escape(s.value))
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "config"), []byte(config.String()), 0o644),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o644),
	)
}

// gitDirs finds a work tree's own git directory, and the one it shares with
// other work trees. In a plain repository they are the same.
func gitDirs(workTree string) (own, common string) {
	own = filepath.Join(workTree, ".git")
	if pointer, err := os.ReadFile(own); err == nil {
		own = Abs(workTree, strings.TrimSpace(strings.TrimPrefix(string(pointer), "gitdir:")))
	}
	if pointer, err := os.ReadFile(filepath.Join(own, "commondir")); err == nil {
		return own, Abs(own, strings.TrimSpace(string(pointer)))
	}
	return own, own
}

// Abs resolves a path against dir, without following links.
func Abs(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// readSettings returns the carried settings of a repository, with every remote led to url.
func readSettings(ctx context.Context, gitDir, url string) ([]setting, error) {
	file := filepath.Join(gitDir, "config")
	if _, err := os.Stat(file); err != nil {
		return nil, nil //nolint:nilerr // Git accepts a repository with no config.
	}
	listing, err := Repo{Dir: gitDir}.Git(ctx, "--git-dir="+os.DevNull, "config", "--null", "--list", "--file", file)
	if err != nil {
		return nil, fmt.Errorf("git cannot read %s; repair that file: %w", file, err)
	}
	var settings []setting
	for entry := range strings.SplitSeq(listing, "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		// A branch may name a URL in place of a remote.
		tracksRemote := strings.HasPrefix(key, "branch.") && strings.HasSuffix(key, ".remote") && !strings.ContainsAny(value, "/:")
		if name := remoteURL.FindStringSubmatch(key); name != nil {
			settings = append(settings, remote(name[1], url)...)
		} else if carried.MatchString(key) || tracksRemote {
			settings = append(settings, setting{key, value})
		}
	}
	return settings, nil
}

// copyGitDir makes an independent git directory with the history, index and
// unfinished operations of another.
func copyGitDir(own, common, to string, bare bool, settings []setting) error {
	if err := initGitDir(to, bare, settings); err != nil {
		return err
	}
	var c copier
	errs := []error{copyObjects(filepath.Join(common, "objects"), filepath.Join(to, "objects"))}
	for _, name := range []string{"refs", "packed-refs", "reftable", "shallow", "info"} {
		errs = append(errs, c.tree(filepath.Join(common, name), filepath.Join(to, name)))
	}
	entries, err := os.ReadDir(own)
	for _, entry := range entries {
		if name := entry.Name(); workTreeState.MatchString(name) {
			errs = append(errs, c.tree(filepath.Join(own, name), filepath.Join(to, name)))
		}
	}
	return errors.Join(append(errs, err)...)
}

var workTreeState = regexp.MustCompile(`^([A-Z_]*HEAD|MERGE_M(SG|ODE)|index|sharedindex\.\w+|rebase-(merge|apply)|sequencer)$`)

func copyObjects(from, to string) error {
	var size int64
	_ = filepath.WalkDir(from, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil {
			size += max(info.Size(), 4096)
		}
		if size > maxCopiedObjects {
			return fs.SkipAll
		}
		return nil
	})
	_, err := os.Stat(filepath.Join(from, "info", "alternates"))
	if borrows := err == nil; borrows || size > maxCopiedObjects {
		return WriteFile(filepath.Join(to, "info", "alternates"), []byte(from+"\n"), 0o644)
	}
	return copier{}.tree(from, to)
}
