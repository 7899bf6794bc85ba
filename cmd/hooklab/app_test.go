package main

import (
	"strings"
	"syscall"
	"testing"

	"hooklab/sessions/sessiontest"
)

func TestTheAppOnARealTerminal(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	sessiontest.Must(t, box.command(t, "start", "billing").Run())
	tm := onTerminal(t, box.command(t)).press("", "Continue: Three hooks").press("\r", "0 of 5 checks pass")
	tm.press("o", "Type exit to go back").press("chmod 755 .claude/hooks/protect-migrations.sh; exit\r", "1 of 5 checks pass")
	tm.press("\x1b", "Continue: Three hooks").press("p", "file-guard").press("", "src/money/ intact").press("q", "")
	tm.expectSane()
	box.expectTidy(t)
	if _, raw := tm.read(); tm.cmd.ProcessState.ExitCode() != 0 || strings.Contains(raw, "\x1b]11;?") {
		t.Errorf("it should exit 0 and never ask for the background colour; it ended with %v", tm.cmd.ProcessState)
	}
}

func TestNoColourMeansNone(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	box.env = box.env.With("NO_COLOR", "1")
	tm := onTerminal(t, box.command(t)).press("", "Start here").press("p", "file-guard").press("5", "It exited at line").press("q", "")
	tm.expectSane()
	if _, raw := tm.read(); strings.Contains(raw, "38;5;") {
		t.Errorf("there is colour in %q", raw)
	}
}

func TestAnInterruptionLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	endings := map[string]func(*terminal){
		"ctrl-c":          func(tm *terminal) { tm.press("\x03", "") },
		"sigterm":         func(tm *terminal) { _ = tm.cmd.Process.Signal(syscall.SIGTERM) },
		"closed terminal": func(tm *terminal) { tm.master.Close() },
	}
	for name, end := range endings {
		for _, command := range []string{"playground", "fire"} {
			t.Run(name+" in "+command, func(t *testing.T) {
				t.Parallel()
				box, line := newSandbox(t), sessiontest.NewLifeline(t)
				project := sessiontest.Project(t, sessiontest.Files{
					".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh hang.sh"}]}]}}`,
					"hang.sh":               line.Hold(),
				}).Project()
				var tm *terminal
				if command == "fire" {
					tm = onTerminal(t, box.command(t, "fire", "PreToolUse", "--yes", "--dir", project))
				} else {
					tm = onTerminal(t, box.command(t, "playground", "--yes", project)).press("", "git push").press("jjjjj\r", "running…")
				}
				line.Held()
				end(tm)
				line.Released()
				if command == "playground" && name != "closed terminal" {
					tm.expectSane()
				}
				_ = tm.cmd.Wait()
				box.expectTidy(t)
			})
		}
	}
}
