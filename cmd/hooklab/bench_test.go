package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/live"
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

// BenchmarkDoctorOnAMarketplace examines 300 plugins through the binary. Each has two hooks with scripts, and a skill with a third.
func BenchmarkDoctorOnAMarketplace(b *testing.B) {
	const plugins = 300
	const handler = `[{"matcher": "Bash", "hooks": [{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}\"/scripts/%s"}]}]`
	files, entries := st.Files{}, make([]string, plugins)
	for i := range plugins {
		dir := fmt.Sprintf("plugins/p%d/", i)
		entries[i] = fmt.Sprintf(`{"name": "p%d", "source": "./%s"}`, i, dir)
		files[dir+".claude-plugin/plugin.json"] = fmt.Sprintf(`{"name": "p%d"}`, i)
		files[dir+"hooks/hooks.json"] = fmt.Sprintf(`{"hooks": {"PreToolUse": `+handler+`, "PostToolUse": `+handler+`}}`, "guard.sh", "log.py")
		files[dir+"skills/ship/SKILL.md"] = fmt.Sprintf("---\nname: ship\nhooks:\n  PreToolUse: "+handler+"\n---\n", "guard.sh")
		files[dir+"commands/help.md"] = "---\ndescription: Explains the plugin\n---\n"
		files[dir+"scripts/guard.sh"] = fmt.Sprintf("#!/bin/sh\nif grep -q 'deploy %d'; then echo Ask first. >&2; exit 2; fi\n", i)
		files[dir+"scripts/log.py"] = fmt.Sprintf("#!/usr/bin/env python3\nimport json, sys\nprint(%d, json.load(sys.stdin)['tool_name'])\n", i)
	}
	files[".claude-plugin/marketplace.json"] = `{"name": "many", "plugins": [` + strings.Join(entries, ",\n") + "]}"
	box, project := newSandbox(b), st.Project(b, files).Project()
	built(b)
	for b.Loop() {
		report, err := box.command(b, "doctor", "--dir", project, "--json").Output()
		if !bytes.Contains(report, fmt.Appendf(nil, `"examined": %d`, 3*plugins)) {
			b.Fatalf("not every hook was examined: %v\n%s", err, report)
		}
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

// BenchmarkSixSteps plays one session, with three shell hooks, through the binary: on the engine for each
// agent that has a live mode, and on the real program when the benchmark is run through .ci/test-live.
func BenchmarkSixSteps(b *testing.B) {
	for _, agent := range live.Agents() {
		id, variable := agent.Profile().ID, live.PathVariable(agent)
		project := sixStepsProject(b, agent)
		box := newSandbox(b)
		box.env = box.env.With(variable, os.Getenv(variable))
		for _, flag := range []string{"--live=false", "--live"} {
			b.Run(id+"/"+flag[2:], func(b *testing.B) {
				if flag == "--live" {
					livetest.Require(b)
				}
				built(b)
				var peak float64
				for b.Loop() {
					cmd := box.command(b, "run", project+"/session.yaml", "--agent", id, "--dir", project, "--yes", "--json", flag)
					trace, err := cmd.Output()
					if st.Must(b, err); !bytes.Contains(trace, []byte("No pushing.")) {
						b.Fatalf("the guard did not refuse the push:\n%s", trace)
					}
					peak = max(peak, peakMiB(cmd))
				}
				b.ReportMetric(peak, "MiB")
			})
		}
	}
}

func sixStepsProject(b *testing.B, agent hooks.Agent) string {
	b.Helper()
	path, config := agent.Wire([]hooks.Wiring{
		{Moment: hooks.BeforeTool, Tools: []hooks.ToolKind{hooks.ShellTool}, Script: "guard.sh"},
		{Moment: hooks.AfterTool, Tools: []hooks.ToolKind{hooks.EditTool, hooks.WriteTool, hooks.PatchTool}, Script: "log.sh"},
		{Moment: hooks.AtStop, Script: "stop.sh"},
	})
	return st.Project(b, st.Files{
		"a.txt": "one\n", "session.yaml": sixSteps, path: cmp.Or(config.Str(), config.JSON()),
		"guard.sh": "#!/bin/sh\nif grep -q 'git push'; then echo No pushing. >&2; exit 2; fi\n",
		"log.sh":   "#!/bin/sh\ncat >> hooks.log\n",
		"stop.sh":  "#!/bin/sh\ngit status --short >/dev/null\n",
	}).Project()
}

// peakMiB is the resident memory of the largest among a process and its descendants.
func peakMiB(cmd *exec.Cmd) float64 {
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024 // it counts in bytes
	}
	return peak
}
