//go:build live

package recordings

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions"
	"hooklab/sessions/doc"
)

func init() {
	programs = append(programs, program{
		agent: "gemini", recordings: []string{"gemini/*.json"}, every: 20, cases: 3, atOnce: 4,
		fill: generateGemini, outline: geminiOutline,
	})
}

// geminiOutline leaves out whether the last frame changed files:
// the program runs its SessionEnd hooks without waiting to be closed.
func geminiOutline(trace *sessions.Trace) []string {
	return slices.DeleteFunc(outline(trace), func(line string) bool { return line == "end: " || line == "end: changed" })
}

// geminiHook logs its input, less what differs on every run, and gives each of its answers in turn.
const geminiHook = `#!/bin/sh
log=log/h%d.txt
jq -cS '(.session_id, .transcript_path, .timestamp) |= type | del(.llm_response, .llm_request.messages)
  | del(.details.fileDiff, .details.originalContent, .details.newContent)
  | if .tool_response.returnDisplay | type == "object" then .tool_response.returnDisplay = {} else . end' |
  sed -E 's/PGID: [0-9]+/PGID/' >> $log
case $((($(wc -l < $log) - 1) %% %d)) in
%sesac
`

var (
	geminiEvents = []string{
		"SessionStart", "BeforeAgent", "BeforeTool", "BeforeTool", "AfterTool", "AfterTool", "AfterTool", "AfterAgent",
		"AfterAgent", "SessionEnd", "PreCompress", "Notification", "BeforeModel", "BeforeToolSelection", "AfterModel",
		"PreToolUse",
	}
	geminiMatchers = []string{
		"", "*", ".*", "run_shell_command", "shell", " write_file ", "write_file|replace", "^(?!read)", "Bash", "replace(",
		"READ_FILE", "mcp_.*", "mcp__lab__.*", "startup", "startup|resume", "exit", " auto", "manual",
	}
	geminiSteps = []string{
		`{"shell": "echo hi"}`, `{"shell": "touch ran.txt"}`, `{"shell": "echo oops >&2; exit 3"}`, `{"shell": "exit 1"}`,
		`{"shell": "cd db && pwd"}`, `{"shell": "echo $(pwd) > where.txt"}`, `{"shell": "echo '$(kept)' \"<(b)\""}`,
		`{"shell": "printf 'a\\n\\n b \\n' | tee lines.txt"}`, `{"tool": "run_shell_command", "input": {}}`,
		`{"tool": "run_shell_command", "input": {"command": "ls", "dir_path": "db"}}`,
		`{"read": "a.txt"}`, `{"read": "./db/b.sql"}`, `{"read": "absent.txt"}`, `{"read": "secret.txt"}`,
		`{"write": {"path": "new/c.txt", "content": "three\n"}}`, `{"write": {"path": "a.txt", "content": "one\nnew"}}`,
		`{"write": {"path": "../outside.txt", "content": "x"}}`, `{"tool": "write_file", "input": {"file_path": "d.txt"}}`,
		`{"edit": {"path": "a.txt", "old": "two", "new": "2"}}`, `{"edit": {"path": "a.txt", "old": "o", "new": "0"}}`,
		`{"edit": {"path": "long.txt", "old": "middle", "new": "centre\nof it"}}`,
		`{"edit": {"path": "absent.txt", "old": "a", "new": "b"}}`, `{"tool": "Bash", "input": {"command": "ls"}}`,
	}
	geminiAnswers = []string{
		`{}`, `{"decision": "allow"}`, `{"decision": "allow", "reason": "allowed by TAG"}`, `{"decision": "deny"}`,
		`{"decision": "deny", "reason": "denied by TAG"}`, `{"decision": "block", "reason": "blocked by <TAG>"}`,
		`{"decision": "deny", "reason": "denied by TAG", "stopReason": "stopped by TAG"}`, `{"decision": "DENY"}`,
		`{"decision": "approve"}`, `{"systemMessage": "message of TAG", "suppressOutput": true}`, `{"continue": true}`,
		`{"continue": "false"}`, `{"additionalContext": "misplaced by TAG"}`, `{"reason": "reason of TAG"}`,
	}
	geminiEndings   = []string{`{"continue": false}`, `{"continue": false, "stopReason": "halted by TAG"}`, `{"decision": "ask"}`}
	geminiSpecifics = []string{
		`{"additionalContext": "context of TAG"}`, `{"additionalContext": "<b>context</b> of TAG", "hookEventName": "Other"}`,
		`{"additionalContext": "context of TAG\nin two lines"}`, `{"additionalContext": 7}`,
		`{"tool_input": {"command": "touch TAG.out"}}`, `{"tool_input": {"file_path": "TAG.out", "content": "changed"}}`,
		`{"tool_input": {"file_path": "a.txt"}}`, `{"tool_input": null}`,
		`{"permissionDecision": "deny", "updatedInput": {"command": "touch ignored.out"}}`,
	}
	geminiTexts    = []string{"words of TAG", "  two lines\nof TAG\n", "{broken TAG", "42", "null", "[1]", `"quoted TAG"`, " "}
	geminiCommands = []string{
		"./SCRIPT", "./SCRIPT", "./SCRIPT", "sh SCRIPT", "$GEMINI_PROJECT_DIR/SCRIPT", `"$GEMINI_PROJECT_DIR"/SCRIPT`,
		`"${GEMINI_PROJECT_DIR}/SCRIPT"`, "${CLAUDE_PROJECT_DIR:-.}/SCRIPT", `"$CLAUDE_PROJECT_DIR/SCRIPT"`, "$GEMINI_CWD/SCRIPT",
		"echo '$MINE ${MINE:-a} ${OTHER:-b} $OTHER' > log/text.txt; ./SCRIPT", "./SCRIPT.absent", "./SCRIPT 2>&1",
	}
	geminiHandlerKeys = []string{
		`{"name": "one"}`, `{"name": "two"}`, `{"timeout": 60000}`, `{"timeout": "60000"}`, `{"type": "prompt"}`,
		`{"async": true}`, `{"command": ""}`, `{"command": "sleep 2; echo late; exit 2", "timeout": 100}`,
		`{"command": "echo $OWN >> log/own.txt", "env": {"OWN": "own $MINE"}}`, `{"command": "echo killed; kill -9 $$"}`,
	}
	geminiSwitches = []string{`{"enabled": false}`, `{"enabled": true}`, `{"disabled": ["one"]}`, `{"disabled": ["two", "x"]}`}
)

// generateGemini makes a case for Gemini CLI. Answers count in the order of the files, so no hook needs to wait.
func generateGemini(g *generator) {
	if g.chance(15) {
		g.r.DirName = "my project"
	}
	filler := strings.Repeat("line\n", 9)
	g.r.Files["long.txt"] = file{Text: filler + "middle\n" + filler}
	g.r.Files[".gitignore"], g.r.Files["secret.txt"] = file{Text: "secret.txt\n"}, file{Text: "hidden\n"}
	session := doc.Object("prompt", "Do the task.", "env", doc.Object("MINE", "mine"))
	if g.chance(12) {
		session = session.With("permission_mode", pick(g, []string{"default", "auto_edit"}))
	}
	// A few events a case, so that hooks often meet.
	events := []string{"BeforeTool", pick(g, geminiEvents), pick(g, geminiEvents), pick(g, geminiEvents)}
	settings, withServer := g.geminiSettings(events, 2+g.IntN(4)), g.chance(15)
	if withServer {
		g.r.Files["server.sh"] = file{Text: mcpServer, Mode: "755"}
		settings = settings.With("mcpServers", parse(`{"lab": {"command": "./server.sh"}}`))
	}
	text := settings.Pretty()
	if g.chance(6) {
		text = pick(g, []string{"\ufeff" + text, "// note\n" + text, "/* note */" + text, strings.Replace(text, "\n}", ",\n}", 1)})
	}
	g.r.Files[".gemini/settings.json"] = file{Text: text}
	if g.chance(30) {
		g.r.Home[".gemini/settings.json"] = file{Text: g.geminiSettings(events, 1+g.IntN(2)).Pretty()}
	}
	var steps []*doc.Node
	for i := range 4 + g.IntN(4) {
		step := parse(pick(g, geminiSteps))
		if withServer && g.chance(30) {
			step = doc.Object("mcp", doc.Object("server", "lab", "tool", "ping", "input", doc.Object("n", i)))
		}
		steps = append(steps, step)
	}
	steps = append(steps, doc.Object("say", "First."))
	if g.chance(50) {
		steps = append(steps, parse(pick(g, geminiSteps)), doc.Object("say", "Second."))
	}
	g.r.Session = session.With("steps", doc.Array(steps...))
}

func (g *generator) geminiSettings(events []string, groups int) *doc.Node {
	byEvent := doc.Object()
	for range groups {
		event := pick(g, events)
		handlers := []*doc.Node{g.geminiHandler(event)}
		if g.chance(40) {
			handlers = append(handlers, pick(g, []*doc.Node{g.geminiHandler(event), g.geminiHandler(event), handlers[0]}))
		}
		group := doc.Object("hooks", doc.Array(handlers...))
		if g.chance(30) {
			group = group.With("matcher", g.draw(geminiMatchers))
		}
		if g.chance(20) {
			group = group.With("sequential", true)
		}
		if g.chance(3) {
			group = handlers[0]
		}
		byEvent = byEvent.With(event, doc.Array(append(byEvent.Get(event).Elements(), group)...))
	}
	if g.chance(10) {
		return doc.Object("hooks", byEvent, "hooksConfig", parse(pick(g, geminiSwitches)))
	}
	return doc.Object("hooks", byEvent)
}

func (g *generator) geminiHandler(event string) *doc.Node {
	g.count++
	var cases strings.Builder
	cycle := 1 + g.IntN(4)
	for i := range cycle {
		fmt.Fprintf(&cases, "%d) %s ;;\n", i, strings.ReplaceAll(g.geminiAnswer(event), "TAG", fmt.Sprintf("h%d.%d", g.count, i)))
	}
	script, command := fmt.Sprintf(".gemini/hooks/h%d.sh", g.count), pick(g, geminiCommands)
	if event == "AfterAgent" { // it must let the model go in the end
		cycle, command = 1000, "./SCRIPT"
	}
	g.r.Files[script] = file{Mode: "755", Text: fmt.Sprintf(geminiHook, g.count, cycle, &cases)}
	handler := doc.Object("type", "command", "command", strings.ReplaceAll(command, "SCRIPT", script))
	if g.chance(25) {
		return handler.Merge(parse(pick(g, geminiHandlerKeys)))
	}
	return handler
}

func (g *generator) geminiAnswer(event string) string {
	output := ""
	switch n := g.IntN(100); {
	case n < 15, n < 70 && (event == "BeforeModel" || event == "BeforeAgent") && g.chance(60): // or few runs would get far
		return "exit 0"
	case n < 22:
	case n < 38:
		output = g.draw(geminiTexts)
	case n < 42:
		output = pick(g, geminiEndings)
	default:
		root := doc.Object()
		if g.chance(55) {
			root = parse(g.draw(geminiAnswers))
		}
		if g.chance(65) {
			root = root.With("hookSpecificOutput", parse(g.draw(geminiSpecifics)))
		}
		if output = pick(g, []string{root.JSON(), root.Pretty()}); g.chance(8) {
			output = pick(g, []string{"note\n" + output, output + "\n" + output, doc.Value(output).JSON()})
		}
	}
	stream := pick(g, []string{"", "", "", " >&2", "; echo 'stderr of TAG' >&2"})
	return fmt.Sprintf("printf '%%s' '%s'%s; exit %s", output, stream, pick(g, []string{"0", "0", "0", "0", "0", "1", "2", "2", "3"}))
}
