package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"hooklab/sessions/live/livetest"
	st "hooklab/sessions/sessiontest"
)

// BenchmarkFirstScreen runs from starting the binary to its first screen, on a terminal that answers no questions.
func BenchmarkFirstScreen(b *testing.B) {
	box := newSandbox(b)
	built(b)
	for b.Loop() {
		tm := onTerminal(b, box.command(b)).press("", "Start here")
		b.StopTimer()
		tm.press("q", "").expectSane()
		b.StartTimer()
	}
}

// BenchmarkIdle leaves a lab open, watching its workspace.
func BenchmarkIdle(b *testing.B) {
	const idle = 30 * time.Second
	if runtime.GOOS != "linux" {
		st.Skip(b, "it reads /proc")
	}
	box := newSandbox(b)
	st.Must(b, box.command(b, "start", "first-hook").Run())
	tm := onTerminal(b, box.command(b)).press("", "Continue").press("\r", "checks pass")
	used := func() (sum time.Duration) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", tm.cmd.Process.Pid))
		for _, thread := range threads {
			var ran time.Duration
			text, _ := os.ReadFile(thread)
			_, _ = fmt.Sscan(string(text), &ran)
			sum += ran
		}
		return sum
	}
	for b.Loop() {
		before := used()
		time.Sleep(idle)
		b.ReportMetric(100*float64(used()-before)/float64(idle), "%core")
	}
}

const sixSteps = `steps:
  - read: a.txt
  - edit: {path: a.txt, old: one, new: two}
  - write: {path: b.txt, content: three}
  - shell: git status
  - shell: git push
  - say: Done.
`

// BenchmarkSixSteps plays one session, with three shell hooks that run five times, through the binary.
// The real Claude Code takes part when the benchmark is run through .ci/test-live.
func BenchmarkSixSteps(b *testing.B) {
	hook := func(matcher, script string) string {
		return `[{"matcher": "` + matcher + `", "hooks": [{"type": "command", "command": "./` + script + `"}]}]`
	}
	project := st.Project(b, st.Files{
		"a.txt": "one\n", "session.yaml": sixSteps,
		".claude/settings.json": `{"hooks": {"PreToolUse": ` + hook("Bash", "guard.sh") + `, "PostToolUse": ` + hook("Edit|Write", "log.sh") + `, "Stop": ` + hook("", "stop.sh") + `}}`,
		"guard.sh":              "#!/bin/sh\nif grep -q 'git push'; then echo No. >&2; exit 2; fi\n",
		"log.sh":                "#!/bin/sh\ncat >> hooks.log\n",
		"stop.sh":               "#!/bin/sh\ngit status --short >/dev/null\n",
	}).Project()
	box := newSandbox(b)
	box.env = box.env.With("HOOKLAB_CLAUDE", os.Getenv("HOOKLAB_CLAUDE"))
	for _, flag := range []string{"--live=false", "--live"} {
		b.Run(flag[2:], func(b *testing.B) {
			if flag == "--live" {
				livetest.Require(b)
			}
			built(b)
			var peak float64
			for b.Loop() {
				cmd := box.command(b, "run", project+"/session.yaml", "--dir", project, "--yes", "--json", flag)
				st.Must(b, cmd.Run())
				peak = max(peak, peakMiB(cmd))
			}
			b.ReportMetric(peak, "MiB")
		})
	}
}

// peakMiB is the resident memory of the largest among a process and its descendants.
func peakMiB(cmd *exec.Cmd) float64 {
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024 // it counts in bytes
	}
	return peak
}
