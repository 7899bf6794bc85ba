package codex

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// shellPatch is a command that Codex takes for a patch, and applies itself.
var shellPatch = regexp.MustCompile(`(?s)^\s*(?:cd +['"]?([^\n'"&]+?)['"]? *&& *)?apply_?patch *<<-? *['"]?\w+['"]?\n(.*)\n\w+\s*$`)

// Receive renames a call as hooks know it. Its other keys stay, for the job.
func (*session) Receive(call hooks.Call) hooks.Call {
	switch action := profile.Action(call); {
	case action.Shell != "":
		return hooks.Call{Tool: shellTool, Input: call.Input.With("command", action.Shell)}
	case action.Patch != "":
		return profile.Call(action)
	}
	return call
}

// byCommand reports whether hooks see a call as its "command" alone.
func byCommand(call hooks.Call) bool { return call.Tool == shellTool || call.Tool == patchTool }

func hookInput(call hooks.Call) *doc.Node {
	if byCommand(call) {
		return doc.Object("command", call.Input.Get("command").Str())
	}
	return call.Input
}

func (s *session) workdir(call hooks.Call) string {
	if call.Tool != shellTool {
		return s.Dir
	}
	return workspace.Abs(s.Dir, call.Input.Get("workdir").Str())
}

// Validate implements hooks.Rules.
func (s *session) Validate(call hooks.Call, out *hooks.Outcome) bool {
	_, known := profile.Tool(call.Tool)
	switch _, _, served := profile.ServerOf(call.Tool, s.Config.Servers); {
	case call.Tool == "exec_command":
		out.IsError, out.Told = true, "failed to parse function arguments: missing field `cmd`"
	case !known && !served:
		out.IsError, out.Told = true, "unsupported call: "+call.Tool
	}
	return !out.IsError
}

// Delegation implements hooks.Rules.
func (*session) Delegation(task hooks.Subagent) hooks.Call {
	return hooks.Call{Tool: spawnTool, Input: doc.Object("message", task.Task, "agent_type", cmp.Or(task.Type, profile.SubagentType))}
}

// Job implements hooks.Rules.
func (s *session) Job(call hooks.Call) hooks.Job {
	job := s.Defaults.Job(call)
	job.Dir, job.ShellName = s.workdir(call), "/bin/bash"
	if patch := shellPatch.FindStringSubmatch(job.Text); patch != nil && job.Kind == hooks.RunCommand {
		job.Kind, job.Dir, job.Text = hooks.ApplyPatch, workspace.Abs(job.Dir, patch[1]), patch[2]
	}
	return job
}

// Tell leaves out the chunk id, the time and the count of tokens, which differ on every run.
func (*session) Tell(o hooks.Occurrence) hooks.Report {
	result := o.Result
	switch kind := o.Job.Kind; {
	case kind == hooks.ApplyPatch && result.Err != nil:
		return hooks.Report{Told: "apply_patch verification failed: " + patchFault(result.Err), Failed: true}
	case result.Err != nil:
		return hooks.Report{Told: result.Err.Error(), Failed: true}
	case kind == hooks.ApplyPatch && o.Call.Tool == shellTool:
		return hooks.Report{Told: "Output:\nExit code: 0\n" + patched(o.Job.Text)}
	case kind == hooks.ApplyPatch:
		output := patched(o.Job.Text)
		return hooks.Report{Told: "Exit code: 0\n" + output, Response: doc.Value("Exit code: 0\nWall time: 0 seconds\n" + output)}
	case kind == hooks.RunCommand:
		told := fmt.Sprintf("Process exited with code %d\nOutput:\n%s", result.Process.Exit, result.Text)
		return hooks.Report{Told: told, Failed: result.Process.Exit != 0, Response: doc.Value(result.Text)}
	}
	return hooks.Report{Told: result.Text, Response: cmp.Or(result.MCP, doc.Value(result.Text))}
}

// patched lists a patch's files as it spells them: those added, then those changed, then those deleted.
func patched(patch string) string {
	files, _ := tools.ParsePatch(patch)
	lists := map[hooks.Operation]string{}
	marks := map[hooks.Operation]string{hooks.Create: "A ", hooks.Update: "M ", hooks.Delete: "D "}
	for _, f := range files {
		lists[f.Operation] += marks[f.Operation] + cmp.Or(f.MoveTo, f.Path) + "\n"
	}
	return "Output:\nSuccess. Updated the following files:\n" + lists[hooks.Create] + lists[hooks.Update] + lists[hooks.Delete]
}

func patchFault(err error) string {
	file, named := errors.AsType[*fs.PathError](err)
	switch lines, missing := errors.AsType[tools.MissingLinesError](err); {
	case named && missing:
		return fmt.Sprintf("Failed to find expected lines in %s:\n%s", file.Path, string(lines))
	case named && errors.Is(err, fs.ErrNotExist):
		return "Failed to read file to update " + file.Path + ": No such file or directory (os error 2)"
	}
	return "invalid patch: " + strings.TrimSpace(err.Error())
}
