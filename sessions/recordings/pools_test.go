//go:build live

package recordings

// What the generator draws on. TAG stands for a word that tells one answer from another.

const (
	projectDir = `"$CLAUDE_PROJECT_DIR"`
	// hookScript leaves out of its log the keys that differ from run to run, and those that hooklab only sketches.
	hookScript = `#!/bin/sh
log="$CLAUDE_PROJECT_DIR/log/h%d"
sed -E 's/"(session_id|[a-z_]*transcript_path|prompt_id|agent_id|tool_use_id)":"[^"]*",?//g
  s/,?"(tool_response|tool_calls|permission_suggestions|duration_ms)".*//; s/,?[}]*$//; s/"(effort|model)".*"hook_event_name"//' >> "$log"
[ $# -eq 0 ] || echo "$@" > "$log.args"
n=$(( ($(wc -l < "$log") - 1) %% %d + 1 ))
%s
case $n in
%sesac
`
	mcpConfig = `{"mcpServers": {"lab": {"command": "./server.sh"}}}`
	mcpServer = `#!/bin/sh
exec jq -c --unbuffered 'select(has("id")) | {jsonrpc, id, result: ({
  initialize: {protocolVersion: .params.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "lab", version: "1"}},
  "tools/list": {tools: [{name: "ping", inputSchema: {type: "object"}}]},
  "tools/call": {content: [{type: "text", text: "pong"}]}}[.method] // {})}'
`
)

var (
	eventNames = []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUse",
		"PostToolUseFailure", "PostToolBatch", "Stop", "Stop", "SessionEnd", "SubagentStart", "SubagentStop",
	}
	matchers = []string{
		"", "*", ".*", "Bash", "bash", "Bas", "Write|Edit", "Bash, Read", " Bash | Write ", "Bash Write", " ", "^Ba", "rit.", "(Bash|Edit)", "Bash |Edi.",
		"^(?!Read)", "(?i)bash", "(?i:bash)", "[", "Bash(git *)", "Bash(.*)", "Bash|", "mcp__lab__.*", "mcp__lab__*", "mcp__lab", "mcp__lab__ping", "ping",
		"startup", "resume", "other", "Agent", "Task", "general-purpose", "MultiEdit",
	}
	rules = []string{
		"Bash", "Bash(*)", "Bash(git *)", "Bash(git status *)", "Bash(git status)", "Bash(touch:*)", "Bash(touch *)", "Bash(echo *)", "Bash(rm *)", "Bash(* made)",
		"Write", "Edit", "Read", "Write(*.sql)", "Write(db/**)", "Edit(*.sql)", "Edit(db/**)", "Edit(a.txt)", "Read(a.txt)", "Read(./db/**)", "Read(**/*.sql)",
		"Write(/db/**)", "Edit(/db/**)", "Edit(db/n.sql)", "Write(n.*)", "Task", "Bash(git *", "Bash|Write", "bash", "mcp__lab", "mcp__lab__ping", "mcp__lab__*",
	}
	allowedTools = []string{`[]`, `["Read"]`, `["Bash"]`, `["Write", "Edit"]`, `["Bash(git *)", "Edit(db/**)"]`, `["Bash(touch *)", "mcp__lab__ping"]`}
	commands     = []string{
		"touch made", "touch made", "echo hello", "echo out; echo err >&2; exit 3", "false", "grep absent a.txt", "cat a.txt", "ls db",
		"git status --short db", "git -C . status --short db", "A=1 git status --short db", "true && touch made", "echo x | cat",
		"echo $(echo nested)", "echo $UNSET", "echo $HOME", "sh -c 'touch made'", "echo more > c.txt", "rm -f made", "mkdir -p new", "cd db", "cd db", "cd db", "cd ..",
		"touch .claude/extra", "git tag v1", "timeout 5 git status --short db", "env touch made", "nice git status --short db", "echo {a,b}", "cat <<END\nx\nEND", "ls db | head -1",
	}
	changingCalls = []string{
		`{"shell": "touch made"}`, `{"shell": "echo more > c.txt"}`, `{"shell": "rm absent"}`, `{"write": {"path": "p.txt", "content": "x\n"}}`,
		`{"edit": {"path": "a.txt", "old": "two", "new": "2"}}`,
	}
	otherCalls = []string{
		`{"read": "a.txt"}`, `{"read": "db/b.sql"}`, `{"read": "absent.txt"}`,
		`{"write": {"path": "n.txt", "content": "new  \n"}}`, `{"write": {"path": "n.md", "content": "new  \n"}}`,
		`{"write": {"path": "db/n.sql", "content": "x\n"}}`, `{"write": {"path": "./db/../r.txt", "content": "x\n"}}`,
		`{"write": {"path": "a.txt", "content": "one\nall new\n"}}`, `{"write": {"path": ".claude/notes.txt", "content": "x\n"}}`,
		`{"edit": {"path": "a.txt", "old": "one", "new": "1 "}}`, `{"edit": {"path": "db/b.sql", "old": "1", "new": "2"}}`,
		`{"edit": {"path": "a.txt", "old": "absent", "new": "x"}}`, `{"tool": "Nope", "input": {}}`, `{"tool": "Write", "input": {"file_path": "x"}}`,
		`{"tool": "Bash", "input": {"command": "echo described", "description": "Say so"}}`, `{"tool": "Bash", "input": {"command": "true", "extra": 1}}`,
		`{"tool": "Write", "input": {"file_path": "w.txt", "content": "x\n"}}`, `{"tool": "Read", "input": {"file_path": "./a.txt"}}`,
		`{"tool": "Edit", "input": {"file_path": "db/../a.txt", "old_string": "two", "new_string": "2"}}`,
	}
	otherSettings = []string{
		`{"disableAllHooks": true}`, `{"disableAllHooks": true}`, `{"disableAllHooks": false}`, `{"disableAllHooks": false}`, `{"disableAllHooks": "yes"}`,
		`{"model": 1}`, `{"cleanupPeriodDays": 0}`, `{"theme": 1}`, `{"unknown": {"a": 1}}`, `{"statusLine": {}}`,
		`{"Stop": [{"hooks": []}]}`, `{"PreToolUse": [{"hooks": []}]}`, `{"verbose": "no"}`,
	}
	badGroups = []string{
		`{"type": "command", "command": "true"}`, `{"matcher": "Bash"}`, `{"hooks": [{"command": "true"}]}`, `{"hooks": ["true"]}`,
		`{"matcher": ["Bash"], "hooks": []}`, `{"hooks": [{"type": "script", "command": "true"}]}`, `null`,
	}
	oddHandlerKeys = []string{
		`{"timeout": "5"}`, `{"timeout": 0}`, `{"timeout": 60}`, `{"shell": "bash"}`, `{"shell": "zsh"}`, `{"note": 1}`, `{"onFailure": "deny"}`,
		`{"onFailure": "continue"}`, `{"async": false}`, `{"once": true}`, `{"statusMessage": "Checking"}`, `{"if": ""}`,
	}
	brokenCommands = []string{"./absent.sh", "./a.txt", "sh absent.sh", "eval 'if then'", "echo 'x: No such file' >&2; exit 2"}

	plainOutputs    = []string{"words of TAG", "two lines\nof TAG\n", "  spaced TAG  \n", "{broken TAG}", "{open TAG", "[1]", "null", `{"a": 1}` + "\n" + `{"b": 2}`}
	topLevelAnswers = []string{
		`{"decision": "block", "reason": "reason of TAG"}`, `{"decision": "block", "reason": "reason of TAG"}`, `{"decision": "block"}`,
		`{"decision": "approve"}`, `{"decision": "deny"}`, `{"decision": "block", "reason": null}`, `{"reason": "reason of TAG"}`,
		`{"continue": false, "stopReason": "halt of TAG"}`, `{"continue": true}`, `{"continue": "no"}`, `{"systemMessage": "notice of TAG"}`,
		`{"continue": false}`, `{"continue": false, "stopReason": "halt of TAG", "decision": "block", "reason": "  padded TAG "}`,
		`{"suppressOutput": true}`, `{"permissionDecision": "deny"}`, `{"additionalContext": "stray TAG"}`, `{"unknown": 1}`,
	}
	specificAnswers = map[string][]string{
		"PreToolUse": {
			`{"permissionDecision": "deny", "permissionDecisionReason": "denial of TAG"}`, `{"permissionDecision": "deny"}`,
			`{"permissionDecision": "allow"}`, `{"permissionDecision": "allow", "permissionDecisionReason": "leave of TAG"}`,
			`{"permissionDecision": "ask", "permissionDecisionReason": "question of TAG"}`, `{"permissionDecision": "ask"}`,
			`{"permissionDecision": "Deny"}`, `{"permissionDecision": "block"}`, `{"updatedInput": {"command": "echo TAG"}}`,
			`{"permissionDecision": "allow", "updatedInput": {"command": "touch TAG"}}`, `{"permissionDecision": "ask", "updatedInput": {"command": "echo TAG"}}`,
			`{"updatedInput": {"file_path": "{{project}}/TAG.txt", "content": "x"}}`, `{"permissionDecision": "defer"}`,
			`{"permissionDecisionReason": "stray reason of TAG"}`,
		},
		"PermissionRequest": {
			`{"decision": {"behavior": "allow"}}`, `{"decision": {"behavior": "allow"}}`, `{"decision": {"behavior": "deny", "message": "denial of TAG"}}`,
			`{"decision": {"behavior": "deny"}}`, `{"decision": {"behavior": "ask"}}`, `{"decision": {"behavior": "allow", "updatedInput": {"command": "echo TAG"}}}`,
			`{"decision": {"behavior": "deny", "message": "denial of TAG", "interrupt": true}}`,
		},
		"PostToolUse": {
			`{}`, `{}`, `{"updatedToolOutput": "output of TAG"}`, `{"updatedToolOutput": {"stdout": "output of TAG", "stderr": "", "interrupted": false}}`,
			`{"permissionDecision": "deny"}`,
		},
	}
	spoilers = []string{`{"hookEventName": "Notification"}`, `{"hookEventName": "pretooluse"}`, `{"hookEventName": null}`, `{"additionalContext": 1}`}
)
