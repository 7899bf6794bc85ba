package sessiontest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// AsUser runs a package's tests with an empty home folder, for those that use the user's own environment.
func AsUser(m *testing.M) {
	home, err := workspace.TempDir()
	if err != nil {
		panic(err)
	}
	defer workspace.RemoveAll(home)
	for name, value := range map[string]string{
		"PATH": proc.SealedPath(), "HOME": home, "XDG_CONFIG_HOME": "", "HOOKLAB_HOME": "", "CLAUDE_CONFIG_DIR": "",
		"GIT_CONFIG_GLOBAL": "", "GIT_CONFIG_NOSYSTEM": "1",
	} {
		_ = os.Setenv(name, value)
	}
	Seeded(m)
}

// Dir makes a plain folder of files, as a user might have it. Its path has no link in it.
func Dir(t testing.TB, files Files) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	Must(t, err)
	Write(t, workspace.Root{Dir: dir}, files)
	return dir
}

// Sh runs commands in a folder, as a user with no git settings, and returns what they print.
func Sh(t testing.TB, dir, commands string) string {
	t.Helper()
	env := proc.Inherited().With("GIT_CONFIG_NOSYSTEM", "1", "GIT_CONFIG_GLOBAL", os.DevNull, "GIT_CONFIG_COUNT", "4")
	for i, setting := range []string{"user.name=Tester", "user.email=tester@example.invalid", "init.defaultBranch=main", "protocol.file.allow=always"} {
		key, value, _ := strings.Cut(setting, "=")
		env = env.With(fmt.Sprint("GIT_CONFIG_KEY_", i), key, fmt.Sprint("GIT_CONFIG_VALUE_", i), value)
	}
	return ShAt(t, workspace.Site{Project: dir, Env: env}, commands)
}

// ShAt is Sh in a site's own environment.
func ShAt(t testing.TB, site workspace.Site, commands string) string {
	t.Helper()
	group := site.NewGroup()
	defer group.Close()
	result := group.Run(t.Context(), proc.Spec{Path: "sh", Args: []string{"-ec", commands}, Dir: site.Project, Env: site.Env})
	if err := result.Failure(); err != nil {
		t.Fatalf("%s: %v", commands, err)
	}
	return strings.TrimSpace(result.Stdout)
}

// Fingerprint has a line for everything under a folder, with its mode and a sum of its bytes. It passes over the base names given.
func Fingerprint(t testing.TB, dir string, except ...string) string {
	t.Helper()
	return describe(t, dir, except, func(fs.FileInfo) string { return "" })
}

// Snapshot is Fingerprint with modification times, for a folder that nothing may touch.
func Snapshot(t testing.TB, dir string) string {
	t.Helper()
	return describe(t, dir, nil, func(info fs.FileInfo) string { return info.ModTime().String() })
}

func describe(t testing.TB, dir string, except []string, more func(fs.FileInfo) string) string {
	t.Helper()
	var lines strings.Builder
	Must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == dir {
			return err
		}
		for _, name := range except {
			if entry.Name() == name {
				return map[bool]error{true: fs.SkipDir}[entry.IsDir()]
			}
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, _ := os.Readlink(path)
		if entry.Type().IsRegular() {
			data, _ := os.ReadFile(path)
			content = fmt.Sprintf("%.8x", sha256.Sum256(data))
		}
		fmt.Fprintln(&lines, path[len(dir):], info.Mode(), content, more(info))
		return nil
	}))
	return lines.String()
}

// Same fails the test, with a diff, if two texts differ.
func Same(t testing.TB, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s differs:\n%s", what, workspace.Diff("want", new(want+"\n"), new(got+"\n")))
	}
}

// Many makes n small files under a folder, a hundred to a subfolder.
func Many(t testing.TB, dir string, n int) {
	t.Helper()
	for i := range n {
		folder := filepath.Join(dir, fmt.Sprint("d", i/100))
		if i%100 == 0 {
			Must(t, os.MkdirAll(folder, 0o755))
		}
		Must(t, os.WriteFile(filepath.Join(folder, fmt.Sprint("f", i%100)), fmt.Appendln(nil, i), 0o644))
	}
}
