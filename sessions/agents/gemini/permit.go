package gemini

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

const planOnly = "Tool execution denied by policy. You are in Plan Mode and cannot modify source code. " +
	"You may ONLY use write_file or replace to save plans to the designated plans directory as .md files."

// ApprovalMode is the --approval-mode for a script, which may use Claude Code's words.
func ApprovalMode(options hooks.Options) string {
	switch mode := string(options.PermissionMode); mode {
	case "", "yolo", "bypassPermissions":
		return "yolo"
	case "auto_edit", "acceptEdits":
		return "auto_edit"
	case "plan":
		return mode
	}
	return "default"
}

// Approves reports whether a server's tools run without a question.
func Approves(options hooks.Options, server hooks.Server) bool {
	mode := ApprovalMode(options)
	return mode == "yolo" || mode != "plan" && server.Entry.Get("trust").True()
}

// needsApproval reports whether the approval mode has the user asked before a tool runs.
func (s *session) needsApproval(name string) bool {
	if server, _, isMCP := profile.ServerOf(name, s.Config.Servers); isMCP {
		return !Approves(s.Options, server)
	}
	tool, _ := profile.Tool(name)
	switch mode := ApprovalMode(s.Options); {
	case mode == "yolo":
		return false
	case tool.Kind == hooks.WriteTool, tool.Kind == hooks.EditTool:
		return mode == "default" // plan mode refuses, and does not ask
	case name == "web_fetch":
		return mode != "auto_edit"
	}
	return tool.Kind == hooks.ShellTool || name == "activate_skill"
}

func (s *session) exists(name string) bool {
	_, builtIn := profile.Tool(name)
	_, served, _ := s.Served(name)
	return builtIn || served != ""
}

// Validate implements hooks.Rules.
func (s *session) Validate(call hooks.Call, out *hooks.Outcome) bool {
	switch out.Told = fmt.Sprintf("Tool %q not found.", call.Tool); {
	case !s.exists(call.Tool):
	case s.Options.Mode != hooks.Interactive && s.needsApproval(call.Tool):
		out.Note = "Headless, Gemini CLI leaves out the tools that need approval, so no hook sees the call or can allow it."
	default:
		if out.Told = s.invalid(call); out.Told != "" {
			out.Note = "Gemini CLI's own check of the arguments fails the call, before any hook sees it."
		}
	}
	out.IsError = out.Told != ""
	return !out.IsError
}

// offLimits finds the names in a path that no tool but the shell may touch.
var offLimits = regexp.MustCompile(`(?i)(^|/)(\.git|\.env|node_modules|gha-creds-[^/]*\.json)[ .]*([:/]|$)`)

// forbids reports whether the agent itself keeps its tools from a path.
func (s *session) forbids(path string) bool {
	within, inside := workspace.Within(s.Site.Files.Resolve(s.Dir), s.Site.Files.Resolve(workspace.Abs(s.Dir, path)))
	return !inside || offLimits.MatchString(within)
}

// invalid is a tool's own objection to its arguments, or "".
func (s *session) invalid(call hooks.Call) string {
	tool, builtIn := profile.Tool(call.Tool)
	for _, key := range tool.Required() {
		if call.Input.Get(key) == nil {
			return "params must have required property '" + key + "'"
		}
	}
	for _, key := range tool.Required() {
		if !call.Input.Get(key).Is(doc.String) {
			return "params/" + key + " must be string"
		}
	}
	path := workspace.Abs(s.Dir, call.Input.Get(cmp.Or(tool.Path, "dir_path")).Str())
	switch {
	case tool.Kind == hooks.ShellTool && strings.TrimSpace(call.Input.Get("command").Str()) == "":
		return "Command cannot be empty."
	case builtIn && s.forbids(path):
		return fmt.Sprintf("Path not in workspace: Attempted path %q resolves outside the allowed workspace directories: "+
			"%s or the project temp directory: %s", path, s.Dir, s.stateDir())
	case tool.Kind == hooks.ReadTool && s.Ignored(path, filepath.Join(s.Dir, ".geminiignore")):
		return "File path '" + path + "' is ignored by configured ignore patterns."
	}
	return ""
}

// Permit implements hooks.Rules. A hook's allow spares the user no question.
func (s *session) Permit(o hooks.Occurrence, d hooks.Decision, out *hooks.Outcome) *hooks.Question {
	switch {
	case !d.Skip && ApprovalMode(s.Options) == "plan" && profile.Action(o.Call).Writes():
		out.Refuse(planOnly)
		out.Note = "Plan mode refuses the change, whatever the hooks said."
		return nil
	case d.Ask == nil && !s.needsApproval(o.Call.Tool), s.misfits(s.Job(o.Call)):
		return nil
	case s.Options.Mode != hooks.Interactive:
		return &hooks.Question{NobodyIn: true, Note: "A hook asked the user. Headless, Gemini CLI would wait for ever."}
	}
	return &hooks.Question{
		Refusal: hooks.Message{Framed: "[Operation Cancelled] Reason: User denied execution."},
		Note:    "Gemini CLI asks the user first, and the script does not approve.",
	}
}

// misfits reports whether a job is an edit that must fail. It has no diff to show, so nobody is asked about it.
func (s *session) misfits(job hooks.Job) bool {
	if job.Kind != hooks.EditFile || job.Old == "" {
		return false
	}
	text, _ := s.Site.Files.ReadFile(job.Path, doc.MaxSize)
	count := strings.Count(string(text), job.Old)
	return count == 0 || count > 1 && !job.All
}

// EndCall implements hooks.Rules.
func (s *session) EndCall(o hooks.Occurrence, out *hooks.Outcome) {
	switch {
	case out.Asked && s.Options.Mode != hooks.Interactive:
		out.Halt(hooks.BeforeTool)
	case out.Ran != nil && !out.IsError && out.Ran.Input != o.Given.Input:
		if o.Report.Response.Get("llmContent").Is(doc.List) { // any context and the remark are further parts, each on a line of its own
			out.Told += strings.Repeat("\n", 1+len(out.Context))
		}
		out.Told += "\n\n[System] Tool input parameters were modified by a hook before execution."
	}
}

// permissionRequest is the part of a Notification's payload that describes a call.
func (s *session) permissionRequest(call hooks.Call) *doc.Node {
	job, need := profile.JobFor(call, s.Dir), "information"
	details := doc.Object("type", "info", "title", "Confirm: "+call.Tool)
	switch server, tool, isMCP := profile.ServerOf(call.Tool, s.Config.Servers); {
	case isMCP:
		need, details = "MCP", doc.Object("type", "mcp", "title", "Confirm MCP Tool Execution",
			"serverName", server.Name, "toolName", tool, "toolDisplayName", tool+" ("+server.Name+" MCP Server)")
	case job.Kind == hooks.WriteFile, job.Kind == hooks.EditFile:
		title := map[hooks.JobKind]string{hooks.WriteFile: "Confirm Write: ", hooks.EditFile: "Confirm Edit: "}[job.Kind]
		need, details = "editing", doc.Object("type", "edit", "title", title+s.Site.Show(job.Path),
			"fileName", filepath.Base(job.Path), "filePath", job.Path)
	case job.Kind == hooks.ReadFile:
		details = details.With("title", "Confirm: ReadFile", "prompt", s.Site.Show(job.Path))
	case job.Kind == hooks.RunCommand, call.Tool == "":
		var programs []string
		for _, words := range shell.Read(job.Text, nil).Commands {
			programs = append(programs, words[0])
		}
		need, details = "execution", doc.Object("type", "exec", "title", "Confirm Shell Command",
			"command", job.Text, "rootCommand", strings.Join(programs, ", "))
	}
	message := "Tool " + details.Get("title").Str() + " requires " + need
	return doc.Object("notification_type", "ToolPermission", "message", message, "details", details)
}
