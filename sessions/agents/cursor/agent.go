// Package cursor holds the rules by which Cursor runs hooks, and CFactory, which
// follows its format. Neither program could be run, so no rule here is observed.
package cursor

import (
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Agent is one of the two programs. Its fields are the ways in which they differ.
type Agent struct {
	profile hooks.Profile
	// borrowed is the basis of a rule that only Cursor's pages give.
	borrowed            hooks.Basis
	version, versionVar string

	// sources lists the files of hooks, highest priority first, and those of MCP servers.
	sources func(a *Agent, site workspace.Site, root string) []hooks.Source
	// resolveServer fills in a server's variables. It is nil in a program that is not known to have any.
	resolveServer func(*hooks.Session, hooks.Server) (hooks.Server, error)
	// toolOutput is postToolUse's tool_output for a call that succeeded and gave this text.
	toolOutput func(tool, path, text string) *doc.Node
	// deadInPrintMode lists the events that a recording of the program's print mode lacks.
	deadInPrintMode []string

	highestWins  bool // of rival answers; otherwise messages are joined and the last of anything else wins
	strictOutput bool // output that is invalid blocks, and so does none under failClosed
	readsClaude  bool // it loads Claude Code's hooks and understands their answers
	joinsContext bool // every hook's additional_context is passed on, and not just the winner's
	quietAllow   bool // on preToolUse, messages count only with a deny
	eitherReason bool // sources differ on which of a deny's two messages the model hears
	needsTrust   bool // project hooks run only in a trusted workspace
	// plugins maps events to further plugin hooks. It is nil in a program with no plugins and no hooks.run log.
	plugins map[string]string
	// enforced reports whether the organisation enforces its hooks. It is nil where there is no such setting.
	enforced func(*hooks.Session) bool
}

// Profile implements hooks.Agent.
func (a *Agent) Profile() hooks.Profile { return a.profile }

// Matches implements hooks.Agent.
func (*Agent) Matches(matcher, subject string) bool { return hooks.MatchesPattern(matcher, subject) }

// Call implements hooks.Agent.
func (a *Agent) Call(action hooks.Action) hooks.Call {
	call := a.profile.Call(action)
	if action.MCP != nil {
		call.Server = action.MCP.Server
	}
	if call.Tool == shellTool {
		call.Input = call.Input.Merge(doc.Object("cwd", "", "timeout", shellTimeout.Milliseconds())).Merge(call.Input)
	}
	return call
}

// Wire implements hooks.Agent. A project's hooks run in its root, so a relative path will do.
func (a *Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	return a.profile.Folder + "/hooks.json", doc.Object("version", 1, "hooks", hooks.WriteEntries(a.profile, "command", wirings))
}

// Facts implements hooks.Known.
func (*Agent) Facts() hooks.Facts {
	return hooks.Facts{
		LoopField: "loop_count", LoopLimit: "loop_limit",
		Tools:       []string{"StrReplace", "ApplyPatch"},
		Fields:      strings.Fields("model_id model_params cwd agent_message composer_mode error_message url mcp_server_url git_branch"),
		Variables:   strings.Fields("CURSOR_USER_EMAIL CURSOR_TRANSCRIPT_PATH CURSOR_CODE_REMOTE"),
		HandlerKeys: strings.Fields("type command prompt model matcher timeout failClosed loop_limit"),
		Refusal:     `{"permission": "deny", "user_message": "…", "agent_message": "…"}`,
	}
}
