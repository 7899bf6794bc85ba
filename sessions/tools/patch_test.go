package tools_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/tools"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { st.Seeded(m) }

func patch(body string) string { return "*** Begin Patch\n" + body + "\n*** End Patch\n" }

// contents lists a folder's files as name=text.
func contents(dir string) string {
	var all []string
	for _, name := range tools.Glob(disk, dir, "**") {
		text, _ := disk.Read(filepath.Join(dir, name))
		all = append(all, name+"="+text)
	}
	return strings.Join(all, " ")
}

func TestApplyPatch(t *testing.T) {
	t.Parallel()
	const update = "*** Update File: a\n"
	for name, c := range map[string]struct{ before, body, after string }{
		"add":           {"", "*** Add File: d/b\n+one\n+\n++two", "a= d/b=one\n\n+two\n"},
		"add empty":     {"", "*** Add File: b", "a= b="},
		"delete":        {"x", "*** Delete File: a", ""},
		"move":          {"x\n", update + "*** Move to: b\n@@\n-x\n+y", "b=y\n"},
		"anchor":        {"f\nx\ng\nx\n", update + "@@ g\n-x\n+y", "a=f\nx\ng\ny\n"},
		"two hunks":     {"x\nx\n", update + "@@\n-x\n+y\n@@\n-x\n+z", "a=y\nz\n"},
		"no context":    {"x\n", update + "@@\n+y", "a=x\ny\n"},
		"end of file":   {"x\nx\n", update + "@@\n-x\n+y\n*** End of File", "a=x\ny\n"},
		"blank context": {"x\n\ny\n", update + " x\n\n-y", "a=x\n\n"},
		"CRLF file":     {"x\r\ny\r\n", update + " x\n-y\n+z", "a=x\r\nz\r\n"},
		"named twice":   {"x\ny\n", update + "-x\n+1\n" + update + "-y\n+2", "a=1\n2\n"},
		"add, then fix": {"", "*** Add File: b\n+x\n*** Update File: b\n-x\n+y", "a= b=y\n"},
	} {
		dir := t.TempDir()
		st.Must(t, disk.Write(filepath.Join(dir, "a"), c.before))
		_, err := tools.ApplyPatch(disk, dir, patch(c.body))
		st.Equal(t, name+": error", err, nil)
		st.Equal(t, name, contents(dir), c.after)
	}
}

func TestABadPatchChangesNothing(t *testing.T) {
	t.Parallel()
	const first = "*** Add File: new\n+x\n"
	for text, want := range map[string]string{
		first:       "starts with *** Begin Patch",
		patch("+x"): "before any file",
		patch(first + "*** Update File: a\n-absent"):            "not in",
		patch(first + "*** Update File: a\n?x"):                 "should start with",
		patch(first + "*** Delete File: missing"):               "no such file",
		patch(first + "*** Delete File: a\n*** Delete File: a"): "no such file",
		patch(first + "*** Move to: b"):                         "only follow",
	} {
		dir := t.TempDir()
		st.Must(t, disk.Write(filepath.Join(dir, "a"), "x"))
		_, err := tools.ApplyPatch(disk, dir, text)
		st.Contains(t, text, fmt.Sprint(err), want)
		st.Equal(t, text, contents(dir), "a=x")
	}
}

func TestAMovedScriptStaysExecutable(t *testing.T) {
	t.Parallel()
	dir := st.Folder(t, st.Files{"a": "#!/bin/sh\n"}).Project
	_, err := tools.ApplyPatch(disk, dir, patch("*** Update File: a\n*** Move to: d/b\n+true"))
	st.Must(t, err)
	info, err := os.Stat(filepath.Join(dir, "d/b"))
	st.Must(t, err)
	st.Equal(t, "mode", info.Mode().Perm(), 0o755)
}

func TestADiffAppliesAsAPatch(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a")
	rapid.Check(t, func(t *rapid.T) {
		// Lines differ from each other, as a patch has no line numbers to tell them apart.
		before, after, body := "first\n", "first\n", "*** Update File: "+path
		for i, fate := range rapid.SliceOfN(rapid.SampledFrom([]rune("   -+")), 0, 40).Draw(t, "fates") {
			line := fmt.Sprintln(rapid.SampledFrom([]string{"", "-", "+", "@@", "*** Add File:"}).Draw(t, "start"), i)
			if fate != '+' {
				before += line
			}
			if fate != '-' {
				after += line
			}
		}
		for _, hunk := range tools.Hunks(before, after) {
			body += "\n@@\n" + strings.Join(hunk.Lines, "\n")
		}
		_ = disk.Write(path, before)
		_, err := tools.ApplyPatch(disk, "", patch(body))
		if got, _ := disk.Read(path); err != nil || got != after {
			t.Fatalf("%s\ngave %q: %v", body, got, err)
		}
	})
}

// FuzzPatch tries any hunks on one file. Those that fail must leave it as it was.
func FuzzPatch(f *testing.F) {
	f.Add("a\nb\n", "@@ a\n-b\n+c\n*** End of File")
	f.Add("", "\n@@\n+\n@@ x\n-")
	f.Fuzz(func(t *testing.T, before, hunks string) {
		text := patch("*** Update File: a\n" + hunks)
		if files, _ := tools.ParsePatch(text); len(files) != 1 || files[0].MoveTo != "" {
			return // other paths could lie anywhere
		}
		dir := t.TempDir()
		st.Must(t, disk.Write(filepath.Join(dir, "a"), before))
		want := before
		if files, err := tools.ApplyPatch(disk, dir, text); err == nil {
			want = files[0].After
		}
		st.Equal(t, "the file", contents(dir), "a="+want)
	})
}
