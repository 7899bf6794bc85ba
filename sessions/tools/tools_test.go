package tools_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

var disk workspace.Files

func host(t *testing.T, files st.Files) *hooks.Host {
	t.Helper()
	h := &hooks.Host{Site: st.Folder(t, files), Group: new(proc.Group)}
	t.Cleanup(h.Group.Close)
	return h
}

func TestAPipeCannotHoldUpAFileTool(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "pipe")
	st.Must(t, syscall.Mkfifo(pipe, 0o600))
	_, err := disk.Read(pipe)
	st.Contains(t, "read", fmt.Sprint(err), "not a regular file")
	st.Contains(t, "write", fmt.Sprint(disk.Write(pipe, "x")), pipe)
}

func TestReplaceAndWindow(t *testing.T) {
	t.Parallel()
	_, err := tools.Replace("a a", "a", "b", false)
	st.Equal[error](t, "twice", err, tools.MatchError{Count: 2})
	text, _ := tools.Replace("a a", "a", "b", true)
	st.Equal(t, "all", text, "b b")
	st.Equal(t, "windows", fmt.Sprint(tools.Window("a\nb\nc", 1, 1), tools.Window("a\nb", -1, 9), tools.Window("a", 5, 0)), "[b] [a b] []")
}

func TestSearch(t *testing.T) {
	t.Parallel()
	dir := st.Folder(t, st.Files{"a.go": "one\ntwo", "src/b.go": "twofold", "src/c.md": "", ".git/d.go": "two"}).Project
	for pattern, want := range map[string]string{"*.go": "[a.go src/b.go]", "./*.go": "[a.go]", "src/": "[src/b.go src/c.md]", "": "[]"} {
		st.Equal(t, pattern, fmt.Sprint(tools.Glob(disk, dir, pattern)), want)
	}
	found, err := tools.Grep(disk, dir, "^two$")
	st.Equal(t, "grep", fmt.Sprint(found, err), "[a.go] <nil>")
}

func TestCommandNotesItsFolderOnlyOnSuccess(t *testing.T) {
	t.Parallel()
	h := host(t, st.Files{"sub/a": ""})
	runner := tools.Runner{Host: h}
	defer runner.Close()
	for text, want := range map[string]string{"cd sub # why": "sub", "cd sub; false": ""} {
		job := hooks.Job{Kind: hooks.RunCommand, Text: text, Dir: h.Dir(), Env: h.Env(), FollowCd: true}
		st.Equal(t, text, strings.TrimPrefix(runner.Run(t.Context(), job).Dir, h.Dir()+"/"), want)
	}
}

func TestExports(t *testing.T) {
	t.Parallel()
	h := host(t, st.Files{"env": "export A='one\ntwo' B=\"$HOME\"\nC=unexported\necho noise"})
	env := tools.Exports(t.Context(), h, filepath.Join(h.Dir(), "env"), h.Env())
	st.Equal(t, "variables", [3]string{env.Get("A"), env.Get("B"), env.Get("C")}, [3]string{"one\ntwo", h.Site.Home, ""})
}

func TestServers(t *testing.T) {
	t.Parallel()
	servers := tools.Servers{Host: host(t, st.Files{"desk.sh": st.Server})}
	defer servers.Close()
	for server, want := range map[[2]string]string{
		{"desk", "./desk.sh"}: "[greet fail] <nil>", {"remote", ""}: "only stdio", {"absent", "no-such-program"}: "not found", {"mute", "true"}: "without answering",
	} {
		offered, err := servers.Tools(t.Context(), hooks.Server{Name: server[0], Command: server[1]})
		st.Contains(t, server[0], fmt.Sprint(offered, err), want)
	}
}
