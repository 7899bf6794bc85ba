package gemini

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

const (
	commandTimeout = 5 * time.Minute
	injection      = "Command injection detected: command substitution syntax ($(), backticks, <() or >()) found in " +
		"command arguments. On PowerShell, @() array subexpressions and $() subexpressions are also blocked. " +
		"This is a security risk and the command was blocked."
)

// substitution finds what the shell tool will not run. It goes by quotes alone, so $((…)) counts too.
var substitution = regexp.MustCompile("(?s)^(?:\\\\.|'[^']*'|" + `"(?:\\.|[^"\\])*"|[^'"\\])*` +
	`(?:[<>]\(|(?:"(?:\\.|[^"\\])*)?(?:\$\(|` + "`))")

// Delegation implements hooks.Rules.
func (*session) Delegation(task hooks.Subagent) hooks.Call {
	input := doc.Object("agent_name", cmp.Or(task.Type, profile.SubagentType), "prompt", task.Task)
	return hooks.Call{Tool: profile.SubagentTool, Input: input}
}

// Return implements hooks.Returner. The built-in subagent wraps its result, and the user's own do not.
func (s *session) Return(result string) hooks.Call {
	if s.Subagent.Type == profile.SubagentType {
		return hooks.Call{Tool: completeTask, Input: doc.Object("result", doc.Object("response", result))}
	}
	return hooks.Call{Tool: completeTask, Input: doc.Object("result", result)}
}

// Overlaps implements hooks.Overlapper.
func (*session) Overlaps(call hooks.Call) bool {
	return !profile.Action(call).Writes() && !call.Input.Get("wait_for_previous").True()
}

// mcpContext is the part of a payload that describes the server of an MCP call.
func (s *session) mcpContext(call hooks.Call) *doc.Node {
	server, tool, isMCP := profile.ServerOf(call.Tool, s.Config.Servers)
	if !isMCP {
		return nil
	}
	server = server.RewriteCommand(s.expand)
	context := doc.Object("server_name", server.Name, "tool_name", tool, "command", server.Command)
	if server.Args != nil {
		context = context.With("args", doc.Array(server.Args...))
	}
	return doc.Object("mcp_context", context)
}

// Job implements hooks.Rules.
func (s *session) Job(call hooks.Call) hooks.Job {
	job, pattern := s.Defaults.Job(call), call.Input.Get("pattern").Str()
	job.Dir, job.All = workspace.Abs(s.Dir, call.Input.Get("dir_path").Str()), call.Input.Get("allow_multiple").True()
	switch {
	case job.Kind == hooks.RunCommand && substitution.MatchString(job.Text):
		job.Kind, job.Text = hooks.Respond, injection
	case call.Tool == completeTask:
		job.Kind, job.Text = hooks.Respond, "Output submitted and task completed."
	case job.Kind == hooks.RunCommand:
		job.Env, job.Timeout = job.Env.With("GEMINI_CLI", "1"), commandTimeout
	case call.Tool == "list_directory":
		job.Kind, job.Text = hooks.RunCommand, "ls -Ap"
	case call.Tool == "glob":
		job.Kind, job.Globs = hooks.Search, []string{"/" + pattern}
	case call.Tool == "grep_search":
		job.Kind, job.Grep, job.Text = hooks.Search, true, "(?i)"+pattern
	}
	return job
}

func untrusted(text string) string {
	text = strings.ReplaceAll(text, "</untrusted_context>", "&lt;/untrusted_context&gt;")
	return "<untrusted_context>\n" + text + "\n</untrusted_context>"
}

func success(told string, content, display any) hooks.Report {
	return hooks.Report{Told: told, Response: doc.Object("llmContent", content, "returnDisplay", display)}
}

// Tell implements hooks.Rules.
func (*session) Tell(o hooks.Occurrence) hooks.Report {
	text := o.Result.Text
	parts := func(text string) *doc.Node { return doc.Array(doc.Object("text", text)) }
	switch kind := o.Job.Kind; {
	case o.Result.Err != nil:
		return failure(o)
	case o.Call.Tool == completeTask:
		return success(text, text, text)
	case kind == hooks.Respond:
		return success(text, text, "Blocked: command substitution detected in shell command.")
	case o.Call.Tool == "run_shell_command":
		return tellCommand(o.Result)
	case kind == hooks.WriteFile, kind == hooks.EditFile:
		return tellChange(o.Job, o.Result.Changes[0])
	case kind == hooks.CallServer:
		return success(untrusted(text), parts(untrusted(text)), text)
	case kind == hooks.RunSubagent:
		name := o.Call.Input.Get("agent_name").Str()
		if name == profile.SubagentType {
			text = doc.Object("response", text).Pretty()
		}
		told := fmt.Sprintf("Subagent '%s' finished.\nTermination Reason: GOAL\nResult:\n%s", name, text)
		return success(told, parts(told), doc.Object("isSubagentProgress", true, "agentName", name, "result", text))
	case kind == hooks.Search:
		text = fmt.Sprintf("Found %d file(s):\n%s", len(o.Result.Found), strings.Join(o.Result.Found, "\n"))
	}
	return success(text, text, "")
}

// tellCommand leaves the process group out of what is told, since it differs on every run. Hooks get it.
func tellCommand(result hooks.Result) hooks.Report {
	output := strings.TrimSpace(result.Text)
	told, display := "Output: "+cmp.Or(output, "(empty)"), output
	if exit := result.Process.Exit; exit != 0 {
		told += fmt.Sprint("\nExit Code: ", exit)
		display = cmp.Or(output, fmt.Sprint("Command exited with code: ", exit))
	}
	return success(untrusted(told), untrusted(fmt.Sprint(told, "\nProcess Group PGID: ", result.Process.Pid)), display)
}

func tellChange(job hooks.Job, change hooks.FileChange) hooks.Report {
	told := "Successfully overwrote file: " + change.Path + "."
	if change.Operation == hooks.Create {
		told = "Successfully created and wrote to new file: " + change.Path + "."
	} else if job.Kind == hooks.EditFile {
		count := strings.Count(change.Before, job.Old)
		told = fmt.Sprintf("Successfully modified file: %s (%d replacements).", change.Path, count)
	}
	told += " Here is the updated code:\n" + excerpt(change.Before, change.After)
	return success(told, told, doc.Object("fileName", filepath.Base(change.Path), "filePath", change.Path,
		"originalContent", change.Before, "newContent", change.After, "isNewFile", change.Operation == hooks.Create))
}

// excerpt is the new text, with ... for what lies more than five lines from a change.
func excerpt(before, after string) string {
	const margin = 5
	near := map[int]bool{}
	for _, hunk := range tools.Hunks(before, after) {
		at := hunk.NewStart - 1
		for _, line := range hunk.Lines {
			next := at + hooks.Count(line[0] != '-')
			for i := at - margin; i < next+margin && line[0] != ' '; i++ {
				near[i] = true
			}
			at = next
		}
	}
	var kept []string
	for i, line := range strings.Split(after, "\n") {
		if near[i] || len(near) == 0 {
			kept = append(kept, line)
		} else if i == 0 || near[i-1] {
			kept = append(kept, "...")
		}
	}
	return strings.Join(kept, "\n")
}

func failure(o hooks.Occurrence) hooks.Report {
	err, path := o.Result.Err, o.Call.Input.Get("file_path").Str()
	message, kind, content, display := err.Error(), "execution_failed", "", ""
	switch match, mismatched := errors.AsType[tools.MatchError](err); {
	case errors.Is(err, fs.ErrNotExist) && o.Job.Kind == hooks.ReadFile:
		message, kind, display = "File not found: "+o.Job.Path, "file_not_found", "File not found."
		content = "Could not read file because no file was found at the specified path."
	case errors.Is(err, fs.ErrNotExist):
		message, kind = "File not found: "+o.Job.Path, "file_not_found"
		display = "Error: File not found. Cannot apply edit. Use an empty old_string to create a new file."
	case mismatched && match.Count == 0:
		kind, display = "edit_no_occurrence_found", "Error: Could not find an exact match for old_string in '"+path+"'."
		message = "Could not find an exact match for 'old_string' in '" + path + "'. If previous edits modified the file " +
			"or you are modifying lines outside your recent read window, please use ReadFile to inspect the target lines " +
			"before retrying with an exact 'old_string'."
	case mismatched:
		kind = "edit_expected_occurrence_mismatch"
		display = fmt.Sprintf("Error: Failed to edit, expected 1 occurrence but found %d.", match.Count)
		message = fmt.Sprintf("Failed to edit, Expected 1 occurrence but found %d for old_string in file: %s. "+
			"If you intended to replace multiple occurrences, set 'allow_multiple' to true.", match.Count, path)
	}
	report := success(message, cmp.Or(content, message), cmp.Or(display, message))
	report.Failed, report.Response = true, report.Response.With("error", doc.Object("message", message, "type", kind))
	return report
}
