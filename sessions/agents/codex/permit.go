package codex

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Permit implements hooks.Rules, for the workspace-write sandbox. Headless, only a server's tool gets as far as
// PermissionRequest: the rest is refused outright.
func (s *session) Permit(o hooks.Occurrence, d hooks.Decision, out *hooks.Outcome) *hooks.Question {
	var why, unasked, declined string
	switch job := s.Job(o.Call); {
	case d.Skip:
		return nil
	case job.Kind == hooks.CallServer && s.needsApproval(job):
		q := &hooks.Question{Note: "Codex wants this server's tool approved, and nobody did.", NobodyIn: !s.interactive()}
		if q.Refusal.Words = "Output:\nuser rejected MCP tool call"; q.NobodyIn {
			q.Refusal.Words = "Output:\nMCP tool call requires approval, but approval policy is never"
		}
		return q
	case job.Kind == hooks.RunCommand && o.Call.Input.Get("sandbox_permissions").Str() == "require_escalated":
		why, declined = "A command that leaves the sandbox", rejected("rejected by user")
		unasked = "approval policy is Never; reject command — you cannot ask for escalated permissions if the approval policy is Never"
	case job.Kind == hooks.RunCommand && slices.ContainsFunc(shell.Read(job.Text, s.Env.Get).Commands, forcesRemoval):
		why, declined = "rm -f", rejected("rejected by user")
		unasked = rejected("`/bin/bash -lc " + shell.Quote(job.Text) + "` rejected: rm -f style commands are not permitted. Use a safer approach")
	case job.Kind == hooks.ApplyPatch && s.leavesSandbox(job):
		why, declined = "A patch outside the project, or in its .git, .codex or .agents,", "patch rejected by user"
		unasked = "patch rejected: writing outside of the project; rejected by user approval settings"
	default:
		return nil
	}
	if why += " needs approval in Codex, and "; s.interactive() {
		return &hooks.Question{Refusal: hooks.Message{Words: declined}, Note: why + "the script does not approve."}
	}
	out.Refuse(unasked)
	out.Note = why + "headless it asks nobody."
	return nil
}

func (s *session) interactive() bool { return s.Options.Mode == hooks.Interactive }

// rejected is how Codex words a command that it did not start.
func rejected(why string) string {
	return fmt.Sprintf("exec_command failed: CreateProcess { message: %q }", fmt.Sprintf("Rejected(%q)", why))
}

// needsApproval goes by the server's settings, and else by what the tool says of itself.
func (s *session) needsApproval(job hooks.Job) bool {
	settings, hints := job.Server.Entry, s.ToolHints(job.Server, job.Tool)
	switch cmp.Or(settings.Get("tools", job.Tool, "approval_mode"), settings.Get("default_tools_approval_mode")).Str() {
	case "approve":
		return false
	case "prompt":
		return true
	}
	destructive := hints.Get("destructiveHint")
	return destructive.True() || !hints.Get("readOnlyHint").True() && (!destructive.False() || !hints.Get("openWorldHint").False())
}

var forceFlag = regexp.MustCompile(`^(--force$|-[a-zA-Z]*f)`)

func forcesRemoval(words []string) bool {
	if len(words) > 0 && words[0] == "sudo" {
		return forcesRemoval(words[1:])
	}
	if end := slices.Index(words, "--"); end >= 0 {
		words = words[:end]
	}
	return len(words) > 0 && filepath.Base(words[0]) == "rm" && slices.ContainsFunc(words, forceFlag.MatchString)
}

func (s *session) leavesSandbox(job hooks.Job) bool {
	outside := func(name string) bool {
		path := workspace.Abs(job.Dir, name)
		if rel, inside := workspace.Within(s.Site.Project, path); inside {
			top, _, _ := strings.Cut(rel, "/")
			return top == ".git" || top == ".agents" || top == profile.Folder
		}
		return !workspace.Contains("/tmp", path) && !workspace.Contains(cmp.Or(s.Env.Get("TMPDIR"), "/tmp"), path)
	}
	files, _ := tools.ParsePatch(job.Text)
	return slices.ContainsFunc(files, func(f tools.FilePatch) bool { return outside(f.Path) || outside(f.MoveTo) })
}
