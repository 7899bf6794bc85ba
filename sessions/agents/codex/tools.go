package codex

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

const noSuchFile = "No such file or directory (os error 2)"

// shellPatch is a command that Codex takes for a patch, and applies itself.
var shellPatch = regexp.MustCompile(`(?s)^\s*(?:cd +['"]?([^\n'"&]+?)['"]? *&& *)?apply_?patch *<<-? *['"]?\w+['"]?\n(.*)\n\w+\s*$`)

// Receive renames a call as hooks know it. Its other keys stay, for the job.
func (*session) Receive(call hooks.Call) hooks.Call {
	switch action := profile.Action(call); {
	case action.Shell != "":
		return hooks.Call{Tool: shellTool, Input: call.Input.With("command", action.Shell)}
	case action.Patch != "":
		return profile.Call(action)
	case strings.HasPrefix(call.Tool, mcpPrefix):
		call.Tool = plain(call.Tool)
	}
	return call
}

var unusual = regexp.MustCompile(`\W`)

// plain is a name of a server or its tool as the model and hooks see it.
func plain(name string) string { return unusual.ReplaceAllString(name, "_") }

// byCommand reports whether hooks see a call as its "command" alone.
func byCommand(call hooks.Call) bool { return call.Tool == shellTool || call.Tool == patchTool }

func hookInput(o hooks.Occurrence) *doc.Node {
	if !byCommand(o.Call) {
		return o.Call.Input
	}
	input := doc.Object("command", o.Call.Input.Get("command").Str())
	if why := o.Call.Input.Get("justification"); why != nil && o.Name == permission {
		return input.With("description", why)
	}
	return input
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
	switch _, tool, err := s.Served(call.Tool); {
	case call.Tool == execTool:
		out.IsError, out.Told = true, "failed to parse function arguments: missing field `cmd`"
	case !known && tool == "":
		if out.IsError, out.Told = true, "unsupported call: "+call.Tool; err != nil {
			out.Note = "Codex has no such tool, because " + err.Error() + "."
		}
	}
	return !out.IsError
}

// Delegation implements hooks.Rules.
func (*session) Delegation(task hooks.Subagent) hooks.Call {
	input := doc.Object("message", task.Task)
	if task.Type != "" {
		input = input.With("agent_type", task.Type)
	}
	return hooks.Call{Tool: spawnTool, Input: input}
}

// Job implements hooks.Rules.
func (s *session) Job(call hooks.Call) hooks.Job {
	if server, tool, _ := s.Served(call.Tool); tool != "" {
		return hooks.Job{Kind: hooks.CallServer, Server: server, Tool: tool, Input: call.Input}
	}
	job := s.Defaults.Job(call)
	job.Dir, job.ShellName = s.workdir(call), "/bin/bash"
	if patch := shellPatch.FindStringSubmatch(job.Text); patch != nil && job.Kind == hooks.RunCommand {
		job.Kind, job.Dir, job.Text = hooks.ApplyPatch, workspace.Abs(job.Dir, patch[1]), patch[2]
	} else if _, err := s.Site.Files.Stat(job.Dir); err != nil {
		job.Err = errors.New(rejected("Failed to create unified exec process: " + noSuchFile))
	}
	return job
}

// Tell leaves out the chunk id, the time and the count of tokens, which differ on every run.
func (s *session) Tell(o hooks.Occurrence) hooks.Report {
	result := o.Result
	switch kind := o.Job.Kind; {
	case kind == hooks.ApplyPatch && strings.Join(strings.Fields(o.Job.Text), " ") == "*** Begin Patch *** End Patch":
		return hooks.Report{Told: "patch rejected: empty patch", Failed: true}
	case kind == hooks.ApplyPatch && result.Err != nil:
		return hooks.Report{Told: "apply_patch verification failed: " + patchFault(o.Job, result.Err), Failed: true}
	case kind == hooks.CallServer && result.Err != nil:
		return hooks.Report{Told: "Output:\n" + result.Err.Error(), Failed: true}
	case kind == hooks.CallServer:
		return hooks.Report{Told: "Output:\n" + result.Text, Response: result.MCP}
	case o.Call.Tool == spawnTool && result.Err == nil: // Codex answers with an id at once, and sends the result later
		started := doc.Object("agent_id", s.UUID("agent", s.Calls), "nickname", "Euler")
		return hooks.Report{Told: result.Text, Response: doc.Value(started.JSON())}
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
	return hooks.Report{Told: result.Text, Response: doc.Value(result.Text)}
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

func patchFault(job hooks.Job, err error) string {
	files, _ := tools.ParsePatch(job.Text)
	file, named := errors.AsType[*fs.PathError](err)
	deletes := func(f tools.FilePatch) bool {
		return f.Operation == hooks.Delete && workspace.Abs(job.Dir, f.Path) == file.Path
	}
	switch lines, missing := errors.AsType[tools.MissingLinesError](err); {
	case named && missing:
		return fmt.Sprintf("Failed to find expected lines in %s:\n%s", file.Path, string(lines))
	case named && errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(files, deletes):
		return "Failed to read " + file.Path + ": " + noSuchFile
	case named && errors.Is(err, fs.ErrNotExist):
		return "Failed to read file to update " + file.Path + ": " + noSuchFile
	case !strings.HasPrefix(strings.TrimSpace(job.Text), "*** Begin Patch"):
		return "invalid patch: The first line of the patch must be '*** Begin Patch'"
	}
	return "invalid patch: " + strings.TrimSpace(err.Error())
}
