package agents_test

import (
	"strings"
	"testing"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	st "hooklab/sessions/sessiontest"
)

// chattyServer prints a banner. Its tool a.b answers with result.json, or else with its arguments and variables.
const chattyServer = `echo Starting; echo '{"level":"info"}'
while read -r line; do
  case $line in *'"id":'*) ;; *) continue ;; esac
  id=${line#*'"id":'}; id=${id%%[,\}]*}
  case $line in
    *'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}' ;;
    *'"tools/list"'*) result='{"tools":[{"name":"a.b","inputSchema":{"type":"object"}}]}' ;;
    *) result=$(cat result.json) || result='{"content":[{"type":"text","text":"'"$*|$TOKEN|$CLAUDE_PROJECT_DIR$KEY"'"}]}' ;;
  esac
  printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done
`

const callChatty = `{env: {A: a}, allowed_tools: [mcp__my_srv], steps: [{mcp: {server: my.srv, tool: a.b}}]}`

func chatty(args, token string) st.Files {
	entry := doc.Object("command", "sh", "args", doc.Array("server.sh", args), "env", doc.Object("TOKEN", token), "envFile", ".env")
	config := doc.Object("mcpServers", doc.Object("my.srv", entry)).JSON()
	return st.Files{
		"server.sh": chattyServer, ".env": "KEY=k\nTOKEN=lost\n",
		".mcp.json": config, ".cursor/mcp.json": config, ".factory/mcp.json": config,
	}
}

func TestEachAgentFillsInAServersVariables(t *testing.T) {
	t.Parallel()
	for agent, c := range map[hooks.Agent]struct{ args, token, want string }{
		claude.Agent{}: {"${A} ${B:-b} ${B} $A", "t-${A}", "a b ${B} $A|t-a|PROJECT"},
		cursor.Cursor:  {"${workspaceFolder}${/}x ${A}", "${env:A}", "PROJECT/x ${A}|a|k"},
		droid.Agent{}:  {"${A}", "${A}", "${A}|a|"},
	} {
		trace := st.Play(t, agent, chatty(c.args, c.token), callChatty)
		st.Equal(t, agent.Profile().ID, strings.ReplaceAll(trace.Steps[0].Told, trace.Project, "PROJECT"), c.want)
	}
}

func TestHooksSeeAServersWholeResult(t *testing.T) {
	t.Parallel()
	const two = `[{"type":"text","text":"one"},{"type":"text","text":"two"}]`
	for result, response := range map[string]string{
		`{"content":` + two + `}`:                                                       two,
		`{"content":` + two + `,"structuredContent":{"k":1}}`:                           `"{\"k\":1}"`,
		`{"content":[{"type":"resource","resource":{"uri":"file:///k","text":"key"}}]}`: `[{"type":"text","text":"[Resource from my.srv at file:///k] key"}]`,
	} {
		files := chatty("", "")
		files["result.json"] = result
		payload := st.Payload(t, st.Play(t, claude.Agent{}, files, callChatty).Steps[0], "PostToolUse")
		st.Equal(t, "tool_name", payload.Get("tool_name").Str(), "mcp__my_srv__a_b")
		st.Equal(t, "tool_response", payload.Get("tool_response").JSON(), response)
		payload = st.Payload(t, st.Play(t, cursor.Cursor, files, callChatty).Steps[0], "afterMCPExecution")
		st.Equal(t, "result_json", payload.Get("result_json").Str(), strings.TrimSuffix(result, "}")+`,"isError":false}`)
	}
}
