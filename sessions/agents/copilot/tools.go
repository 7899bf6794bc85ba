package copilot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// toolError is a failure in Copilot's words. Hooks get a shorter form than the model does.
type toolError struct{ short, told string }

func (e toolError) Error() string { return e.short }

func invalid(why string) error { return toolError{why, "Invalid input: " + why} }

// Delegation implements hooks.Rules.
func (*session) Delegation(task hooks.Subagent) hooks.Call {
	kind := cmp.Or(task.Type, profile.SubagentType)
	input := doc.Object("name", kind, "prompt", task.Task, "agent_type", kind, "description", task.Task)
	return hooks.Call{Tool: profile.SubagentTool, Input: input}
}

// AllowsAll reports whether every tool is approved beforehand, which holds unless a script's list of them is empty.
func AllowsAll(options hooks.Options) bool {
	return options.AllowedTools == nil || len(options.AllowedTools) > 0
}

// Permit implements hooks.Rules. A call that changes something raises permissionRequest even if it is approved.
func (s *session) Permit(o hooks.Occurrence, d hooks.Decision, _ *hooks.Outcome) *hooks.Question {
	headless := s.Options.Mode != hooks.Interactive
	if d.Ask != nil && (headless || !s.Options.Approve) {
		return &hooks.Question{Refusal: d.Ask.Reason, By: d.Ask.Run, NobodyIn: headless, Note: hooks.NotApproved}
	}
	job := s.Job(o.Call)
	if job.Err != nil || o.Stage == hooks.Approval {
		return nil
	}
	s.shells += hooks.Count(job.Kind == hooks.RunCommand)
	changes := []hooks.JobKind{hooks.RunCommand, hooks.WriteFile, hooks.EditFile, hooks.CallServer}
	switch {
	case d.Ask != nil:
		return &hooks.Question{By: d.Ask.Run}
	case d.Allow && (job.Kind == hooks.RunCommand || !s.hasPermissionHook()) || !slices.Contains(changes, job.Kind):
		return nil
	}
	return &hooks.Question{
		Granted:  AllowsAll(s.Options) || job.Kind == hooks.RunCommand && shell.Read(job.Text, nil).ReadOnly(),
		NobodyIn: headless, Refusal: hooks.Message{Framed: "Permission denied because no interactive user response was available. " +
			"Retry in an interactive session so the user can approve it, or try an alternative that does not require this permission."},
		Note: "No tool is approved beforehand, and nobody approves this call. That is Copilot CLI's own check, not a hook.",
	}
}

// hasPermissionHook reports whether one has loaded, whatever its matcher.
func (s *session) hasPermissionHook() bool {
	return slices.ContainsFunc(s.Config.Hooks, func(hook hooks.Hook) bool {
		event, _ := profile.Event(hook.Event)
		return camelCase(event) == permissionRequest && !s.distrusts(hook)
	})
}

// EndCall takes back a question that nobody was there to be asked.
func (s *session) EndCall(_ hooks.Occurrence, out *hooks.Outcome) {
	out.Asked = out.Asked && s.Options.Mode == hooks.Interactive
}

// permission is a call as permissionRequest describes it, in which both file tools are edit.
func (s *session) permission(call hooks.Call) (tool string, input *doc.Node) {
	call.Tool = ownName(call.Tool)
	job := s.Job(call)
	before, _ := s.Site.Files.Read(job.Path)
	diff := fmt.Sprintf("\ndiff --git a%s b%[1]s\n", job.Path)
	switch job.Kind {
	case hooks.RunCommand:
		return call.Tool, doc.Object("command", job.Text)
	case hooks.CallServer:
		return cmp.Or(job.Server.Name, "server") + "/" + cmp.Or(job.Tool, call.Tool), call.Input
	case hooks.WriteFile:
		diff += "create file mode 100644\nindex 0000000..0000000\n--- a/dev/null\n"
	case hooks.EditFile:
		diff += "index 0000000..0000000 100644\n--- a" + job.Path + "\n"
		job.Text = strings.Replace(before, job.Old, job.Text, 1)
	default:
		return call.Tool, call.Input
	}
	diff += "+++ b" + job.Path + "\n"
	for _, h := range tools.Hunks(before, job.Text) {
		diff += h.String() + "\n"
	}
	return "edit", doc.Object("file_path", job.Path, "diff", diff)
}

// request is what a notification says that the user is asked to approve.
func (s *session) request(call hooks.Call) string {
	if action := profile.Action(call); action.Writes() {
		return "Edit file: " + workspace.Abs(s.Dir, action.Path())
	}
	return "Run command: " + cmp.Or(call.Input.Get("command").Str(), call.Tool)
}

// Job implements hooks.Rules. Copilot finds out that a file's change cannot be made before it asks for permission.
func (s *session) Job(call hooks.Call) hooks.Job {
	job, files := s.Defaults.Job(call), s.Site.Files
	missing, incomplete := errors.AsType[hooks.MissingKeysError](job.Err)
	info, absent := files.Stat(job.Path)
	switch {
	case job.Kind == hooks.CallServer && job.Err != nil:
		unknown := "Tool '" + call.Tool + "' does not exist."
		job.Err = toolError{unknown, unknown + " Available tools that can be called are " + strings.Join(profile.ToolNames(), ", ") + "."}
	case call.Input != nil && !call.Input.Is(doc.Map):
		kinds := map[doc.Kind]string{doc.Number: "number", doc.String: "string", doc.Bool: "boolean", doc.List: "array"}
		job.Err = invalid("Expected JSON object but got " + kinds[call.Input.Kind])
	case incomplete && len(missing.Keys) > 1 && job.Kind != hooks.EditFile:
		job.Err = invalid("Multiple validation errors:\n- \"" + strings.Join(missing.Keys, "\": Required\n- \"") + `": Required`)
	case incomplete:
		job.Err = invalid(strconv.Quote(missing.Keys[0]) + ": Required")
	case job.Kind == hooks.RunCommand:
		job.ShellName = "/bin/bash"
	case job.Kind == hooks.ReadFile && absent != nil:
		job.Err = toolError{"Path does not exist", "Path " + job.Path + " does not exist. Please provide a valid path."}
	case job.Kind == hooks.ReadFile && info.IsDir():
		job.Kind, job.Globs, job.Dir = hooks.Search, []string{"*"}, job.Path
	case job.Kind == hooks.WriteFile && absent == nil:
		job.Err = toolError{"Path already exists",
			"Path " + job.Path + " already exists as a file. Use `view` to check contents then edit it."}
	case job.Kind == hooks.WriteFile:
		if _, err := files.Stat(filepath.Dir(job.Path)); err != nil {
			job.Err = toolError{"Parent directory does not exist",
				"Parent directory " + filepath.Dir(job.Path) + " does not exist. You need to create it before creating the file."}
		}
	case job.Kind == hooks.EditFile:
		job.Err = s.editError(job)
	case call.Tool == "glob":
		job.Kind, job.Globs = hooks.Search, []string{call.Input.Get("pattern").Str()}
	case call.Tool == "grep":
		job.Kind, job.Grep, job.Text = hooks.Search, true, call.Input.Get("pattern").Str()
		job.Globs = []string{cmp.Or(call.Input.Get("glob").Str(), "*")}
	}
	return job
}

func (s *session) editError(job hooks.Job) error {
	content, err := s.Site.Files.Read(job.Path)
	if errors.Is(err, fs.ErrNotExist) {
		cause := "Error: ENOENT: no such file or directory, open '" + job.Path + "'"
		arguments := job.Input.With("command", "edit").JSON()
		return toolError{"Unhandled error: " + cause, "Failed to execute with arguments: " + arguments + " due to error: " + cause}
	}
	parts := strings.Split(content, job.Old)
	switch {
	case err != nil || len(parts) == 2:
		return err
	case len(parts) < 2 || job.Old == "":
		return toolError{"No match found", "No match found: old_str not found in " + job.Path +
			"; no changes made; you might want to try again with correct old_str"}
	}
	var lines []string
	line := 1
	for _, part := range parts[:len(parts)-1] {
		line += strings.Count(part, "\n")
		lines, line = append(lines, strconv.Itoa(line)), line+strings.Count(job.Old, "\n")
	}
	const ambiguous = "Ambiguous match for old_str in %s: pattern starting with %q matched at lines %s. " +
		"No changes made; try again with a more specific old_str."
	first, _, _ := strings.Cut(job.Old, "\n")
	return toolError{"Multiple matches found", fmt.Sprintf(ambiguous, job.Path, first, strings.Join(lines, ", "))}
}

// Tell implements hooks.Rules. A failure's response is its short form. A command that exits badly has not failed.
func (s *session) Tell(o hooks.Occurrence) hooks.Report {
	job, result := o.Job, o.Result
	told, span := result.Text, o.Call.Input.Get("view_range").Elements()
	if result.MCP.Get("isError").True() {
		result.Err = fmt.Errorf("MCP server '%s': %s", job.Server.Name, told)
	}
	switch {
	case errors.Is(result.Err, hooks.ErrSubagentHalted):
		const silent = "Agent completed but produced no response."
		return hooks.Report{Told: silent, Failed: true, Response: doc.Value(silent)}
	case result.Err != nil:
		worded, _ := errors.AsType[toolError](result.Err)
		return hooks.Report{Told: cmp.Or(worded.told, result.Err.Error()), Failed: true, Response: doc.Value(result.Err.Error())}
	case job.Kind == hooks.RunCommand:
		const completed = "%s\n<shellId: %d completed with exit code %d>"
		told = fmt.Sprintf(completed, strings.TrimRightFunc(told, unicode.IsSpace), max(s.shells-1, 0), result.Process.Exit)
	case job.Kind == hooks.ReadFile && len(span) == 2:
		first := int(span[0].Float()) - 1
		told = strings.Join(tools.Window(told, first, int(span[1].Float())-first), "\n")
	case job.Kind == hooks.WriteFile:
		told = fmt.Sprintf("Created file %s with %d characters", job.Path, len([]rune(job.Text)))
	case job.Kind == hooks.EditFile:
		told = "File " + job.Path + " updated with changes."
	case job.Kind == hooks.Search && o.Call.Tool == "view":
		told = strings.Join(result.Found, "\n")
	case job.Kind == hooks.Search && result.Found == nil:
		told = map[bool]string{true: "No matches found.", false: "No files matched the pattern."}[job.Grep]
	case job.Kind == hooks.Search:
		told = "./" + strings.Join(result.Found, "\n./")
	}
	return hooks.Report{Told: told}
}
