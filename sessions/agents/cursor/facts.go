package cursor

import (
	"strings"

	"hooklab/sessions/hooks"
)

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
