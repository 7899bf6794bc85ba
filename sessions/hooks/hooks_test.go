package hooks_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestPatternsAreJavaScripts(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{`(?<=git )push`, "git push", "true"},
		{`(?<verb>pu)sh`, "push", "true"},
		{`^b`, "a\nb", "false"},
		{`a$`, "a\n", "false"},
		{`a.b`, "a\nb", "false"},
		{`a[^]b`, "a\nb", "true"},
		{`\d`, "٣", "false"},
		{`\(?i\)`, "i)", "true"},
		{`[(?#]`, "#", "true"},
		{`(?i)a`, "a", "invalid"},
		{`\\(?i)a`, `\a`, "invalid"},
		{`(?P<a>b)`, "b", "invalid"},
		{`*.go`, "a.go", "invalid"},
		{`^(a+)+$`, strings.Repeat("a", 60) + "!", "invalid"}, // it runs out of time
	} {
		matched, err := hooks.Pattern(c[0], c[1])
		got := fmt.Sprint(matched)
		if err != nil {
			got = "invalid"
		}
		st.Equal(t, c[0], got, c[2])
	}
	st.Contains(t, "a slip of case", hooks.Mismatch(droid.Agent{}, "execute", "Execute"), "Case counts")
}

func TestReadingAFile(t *testing.T) {
	t.Parallel()
	site := st.Folder(t, st.Files{"blank": " \n", "list": "\n[]", "utf16": "\xff\xfe{\x00}\x00", "folder/a": ""})
	st.Must(t, syscall.Mkfifo(filepath.Join(site.Project, "pipe"), 0o600))
	for name, want := range map[string]string{
		"absent": "", "blank/under": "", "blank": "", "list": "it holds a list", "utf16": "UTF-16", "folder": "not a regular file", "pipe": "not a regular file",
	} {
		var config hooks.Config
		config.Open(site, hooks.Source{Path: filepath.Join(site.Project, name), Format: hooks.JSON(doc.Strict)})
		st.Equal(t, name+": dropped", len(config.Dropped), hooks.Count(want != ""))
		st.Contains(t, name, fmt.Sprint(config.Dropped), want)
	}
}

func TestLimit(t *testing.T) {
	t.Parallel()
	for seconds, want := range map[float64]time.Duration{0: time.Minute, -1: time.Minute, 0.5: time.Second / 2, 1e300: 365 * 24 * time.Hour} {
		st.Equal(t, fmt.Sprint(seconds), hooks.Hook{Timeout: seconds}.Limit(time.Minute), want)
	}
}

func TestPathsBecomeAbsoluteUnlessSpeltOnPurpose(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]string{"a": "/p/a", "a/../b": "/p/a/../b", "./a": "./a", "../a": "../a", "/a": "/a"} {
		st.Equal(t, path, hooks.Action{Read: path}.In("/p").Path(), want)
	}
}

func TestCommonAccidentsAreExplained(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		"exit 2":                  "not executable",
		"#!/bin/sh\r\nexit 2\r\n": "CRLF",
		"#!/bin/sh\nnothing-here": "not found",
		"#!/bin/sh\nif":           "syntax error",
		"#!/bin/sh\nexit 1":       "Exit 2 would",
		"#!/bin/sh\nls; exit 2":   "stdout",
	} {
		path, config := droid.Agent{}.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Script: "guard.sh"}})
		run := st.Fire(t, droid.Agent{}, st.Files{path: config.JSON(), "guard.sh": script}, sessions.Shot{Event: "before"}).Events[0].Runs[0]
		st.Contains(t, script, run.Why, want)
		st.Equal(t, "its script is kept", run.Name()+run.ScriptText, "guard.sh"+script)
	}
}
