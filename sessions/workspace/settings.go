package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// setting is one entry of a git config.
type setting struct{ key, value string }

// carried are the settings that describe a repository. The rest could start
// programs or lead back to the original, so a copy goes without them.
var carried = regexp.MustCompile(`^(core\.(repositoryformatversion|filemode|autocrlf|safecrlf|eol|ignorecase|symlinks|quotepath` +
	`|precomposeunicode|sparsecheckout(cone)?|excludesfile|attributesfile)|extensions\.(objectformat|refstorage)` +
	`|user\.(name|email)|push\.(default|autosetupremote)|pull\.(rebase|ff)|status\..+|branch\..+\.merge|submodule\..+\.active)$`)

// lfs is Git LFS as it installs itself, whatever program the settings name, with an origin in place of its server.
func lfs(origin string) []setting {
	return []setting{
		{"filter.lfs.process", "git-lfs filter-process"},
		{"filter.lfs.required", "true"},
		{"lfs.url", "file://" + origin},
		{"lfs.pushurl", "file://" + origin},
	}
}

var remoteURL = regexp.MustCompile(`^remote\.(.+)\.url$`)

func remote(name, url string) []setting {
	return []setting{{"remote." + name + ".url", url}, {"remote." + name + ".fetch", "+refs/heads/*:refs/remotes/" + name + "/*"}}
}

// carry picks the settings that a copy keeps, with every remote led to url.
func carry(all []setting, url string) (kept []setting) {
	remotes := map[string]bool{}
	for _, s := range all {
		// A branch may name a URL in place of a remote.
		tracksRemote := strings.HasPrefix(s.key, "branch.") && strings.HasSuffix(s.key, ".remote") && !strings.ContainsAny(s.value, "/:")
		if name := remoteURL.FindStringSubmatch(s.key); name != nil && !remotes[name[1]] {
			kept, remotes[name[1]] = append(kept, remote(name[1], url)...), true
		} else if carried.MatchString(s.key) || tracksRemote {
			kept = append(kept, s)
		}
	}
	if slices.ContainsFunc(all, func(s setting) bool { return strings.HasPrefix(s.key, "filter.lfs.") }) {
		kept = append(kept, lfs(url)...)
	}
	return kept
}

func parseSetting(entry string) setting {
	key, value, valued := strings.Cut(entry, "\n")
	if !valued {
		value = "true" // as git reads a key that stands alone
	}
	return setting{key, value}
}

// readSettings returns what a repository's own config file holds.
func readSettings(ctx context.Context, gitDir string) (all []setting, err error) {
	file := filepath.Join(gitDir, "config")
	if !lstat(file).exists {
		return nil, nil
	}
	listing, err := Repo{Dir: gitDir}.Git(ctx, "--git-dir="+os.DevNull, "config", "--null", "--list", "--file", file)
	if err != nil {
		return nil, fmt.Errorf("git cannot read %s; repair that file: %w", file, err)
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		all = append(all, parseSetting(entry))
	}
	return all, nil
}

// usersSettings returns all that the user's own git reads in a folder, includes resolved,
// and the part of it that comes from outside the repository.
func usersSettings(ctx context.Context, dir string) (all, outer []setting, err error) {
	listing, err := usersRepo(dir).Git(ctx, "config", "--null", "--list", "--show-scope")
	if err != nil {
		return nil, nil, fmt.Errorf("git cannot read its settings for %s; repair them: %w", dir, err)
	}
	for fields := strings.Split(listing, "\x00"); len(fields) > 1; fields = fields[2:] {
		switch s := parseSetting(fields[1]); fields[0] {
		case "command":
		case "local", "worktree":
			all = append(all, s)
		default:
			all, outer = append(all, s), append(outer, s)
		}
	}
	return all, outer, nil
}

// usersRepo is a repository of the user's, for commands that only read. They see the user's settings,
// but no transport is allowed: in a partial clone even a read could fetch, and so start a program.
func usersRepo(dir string) Repo {
	return Repo{Dir: dir, users: true, Env: []string{"GIT_ALLOW_PROTOCOL", "none", "GIT_NO_LAZY_FETCH", "1"}}
}

func formatSettings(settings []setting) string {
	var config strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	previous := ""
	for _, s := range settings {
		dot := strings.LastIndex(s.key, ".")
		if dot < 0 {
			continue // git lists a key that comes before any section, but never uses it
		}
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
	return config.String()
}
