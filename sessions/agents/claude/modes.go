package claude

import (
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// The permission modes, as payloads name them.
const (
	manual      = "default"
	acceptEdits = "acceptEdits"
	plan        = "plan"
	dontAsk     = "dontAsk"
	bypass      = "bypassPermissions"
)

// PermissionMode is the script's, unless that is another agent's.
func PermissionMode(options hooks.Options) string {
	if mode := string(options.PermissionMode); slices.Contains([]string{acceptEdits, plan, dontAsk, bypass}, mode) {
		return mode
	}
	return manual
}

func (s *session) mode() string { return PermissionMode(s.Options) }

// acceptedPrograms are those whose changes to the project's files count as edits.
var acceptedPrograms = []string{"mkdir", "touch", "rm", "rmdir", "mv", "cp", "sed"}

// accepts reports whether the mode approves a change to a file.
func (s *session) accepts(path string) bool {
	_, inside := workspace.Within(s.Dir, path)
	return inside && s.mode() == acceptEdits
}

// holdsForPlan reports whether a call is an MCP tool's in plan mode, which no rule approves.
func (s *session) holdsForPlan(call hooks.Call) bool {
	return s.mode() == plan && strings.HasPrefix(call.Tool, "mcp__")
}

// refuseUnasked refuses a call that needs approval, in the mode in which nobody is asked.
func refuseUnasked(call hooks.Call, out *hooks.Outcome) {
	out.Refuse("Permission to use " + call.Tool + " has been denied because Claude Code is running in don't ask mode.")
	out.Note = "The call needs approval, and dontAsk mode refuses it without a PermissionRequest."
}
