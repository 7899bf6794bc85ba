//go:build live

package recordings

import (
	"fmt"
	"path"
	"strings"

	"hooklab/sessions/doc"
)

func init() {
	programs = append(programs, program{
		agent: "copilot", recordings: []string{"copilot/*.json"}, every: 6, cases: 6, atOnce: 3, fill: generateCopilot,
	})
}

// copilotHook logs its input, less what differs on every run, and gives each of its answers in turn.
const copilotHook = `#!/bin/sh
log=$COPILOT_PROJECT_DIR/log/h%d.txt
jq -cS 'with_entries(if .key | test("[iI]d$|timestamp|transcript") then .value |= type else . end)
  | del(.toolInput.diff)' >> "$log"
case $((($(wc -l < "$log") - 1) %% %d)) in
%sesac
`

var (
	copilotEvents = []string{
		"sessionStart", "userPromptSubmitted", "preToolUse", "permissionRequest", "postToolUse", "postToolUse",
		"postToolUseFailure", "agentStop", "agentStop", "sessionEnd",
	}
	copilotPascal = map[string]string{"userPromptSubmitted": "UserPromptSubmit", "agentStop": "Stop"}
	copilotFiles  = []string{
		".github/hooks/a.json", ".github/hooks/a.json", ".github/hooks/b.json", ".github/hooks/more/c.json",
		".claude/settings.json", ".claude/settings.local.json", ".github/copilot/settings.json", "~/.copilot/settings.json",
	}
	copilotMatchers = []string{
		"", "*", ".*", "bash", "Bash", "bas", "BASH", "edit|create", "Edit|Write", "view", "Read", "^(?!view).*", "edit(",
		"lab-.*", "mcp__lab__.*", "new", "startup",
	}
	copilotSteps = []string{
		`{"shell": "echo hi"}`, `{"shell": "touch ran.txt"}`, `{"shell": "echo oops >&2; exit 3"}`, `{"shell": "exit 1"}`,
		`{"shell": "printf 'a\\n\\n b \\n' | tee lines.txt"}`, `{"tool": "bash", "input": {}}`,
		`{"read": "{{project}}/a.txt"}`, `{"read": "{{project}}/db/b.sql"}`, `{"read": "{{project}}/absent.txt"}`,
		`{"write": {"path": "{{project}}/c.txt", "content": "three\n"}}`, `{"write": {"path": "{{project}}/a.txt", "content": "x"}}`,
		`{"write": {"path": "{{project}}/new/c.txt", "content": "three\n"}}`,
		`{"edit": {"path": "{{project}}/a.txt", "old": "two", "new": "2"}}`,
		`{"edit": {"path": "{{project}}/a.txt", "old": "o", "new": "0"}}`,
	}
	// copilotAnswers are those that an event reads. Any event also gets the others now and then.
	copilotAnswers = map[string][]string{
		"preToolUse": {
			`{"permissionDecision": "deny", "permissionDecisionReason": "denied by TAG"}`, `{"permissionDecision": "deny"}`,
			`{"permissionDecision": "allow"}`, `{"permissionDecision": "allow"}`, `{"permissionDecision": "Deny"}`,
			`{"permissionDecision": "ask", "permissionDecisionReason": "asked by TAG"}`,
			`{"modifiedArgs": {"command": "touch TAG.out", "description": "Changed"}}`,
			`{"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "nested by TAG"}}`,
			`{"hookSpecificOutput": {"permissionDecision": "allow", "updatedInput": {"command": "touch TAG.in", "description": "In"}}}`,
		},
		"permissionRequest": {
			`{"behavior": "allow"}`, `{"behavior": "deny"}`, `{"behavior": "deny", "message": "refused by TAG"}`, `{"message": "of TAG"}`,
		},
		"postToolUse": {
			`{"modifiedResult": {"resultType": "success", "textResultForLlm": "result of TAG"}}`, `{}`,
			`{"decision": "block", "reason": "withheld by TAG"}`,
		},
		"userPromptSubmitted": {`{"modifiedPrompt": "prompt of TAG"}`, `{}`, `{}`, `{"decision": "allow"}`},
		"agentStop":           {`{"decision": "block", "reason": "sent back by TAG"}`, `{"decision": "allow"}`},
	}
	copilotStrays = []string{
		`{"decision": "block", "reason": "blocked by TAG"}`, `{"decision": "block"}`, `{"continue": false}`, `{}`,
		`{"systemMessage": "message of TAG"}`, `{"hookSpecificOutput": {"additionalContext": "nested context of TAG"}}`,
		`{"permissionDecision": "deny"}`,
	}
	copilotCommands = []string{
		"./SCRIPT", "./SCRIPT", "./SCRIPT", "sh SCRIPT", `"$COPILOT_PROJECT_DIR"/SCRIPT`, "$CLAUDE_PROJECT_DIR/SCRIPT",
	}
	copilotEntryKeys = []string{
		`{"timeoutSec": 60}`, `{"timeout": 60}`, `{"timeoutSec": "60"}`, `{"async": true}`, `{"cwd": "db"}`,
		`{"powershell": "exit 1"}`, `{"bash": "sleep 9; exit 2", "timeoutSec": 0.3}`, `{"bash": "./absent.sh"}`,
		`{"bash": "echo \"$OWN\" >> log/own.txt", "env": {"OWN": "own $HOME"}}`, `{"type": "script"}`,
	}
)

// generateCopilot makes a case for Copilot CLI. Its hooks run in turn, so none needs to wait.
func generateCopilot(g *generator) {
	if g.chance(12) {
		g.r.DirName = "my project"
	}
	session := doc.Object("prompt", "Do the task.")
	if g.chance(20) {
		session = session.With("allowed_tools", doc.Array[any]())
	}
	// A few events a case, so that hooks often meet.
	events := []string{"preToolUse", pick(g, copilotEvents), pick(g, copilotEvents), pick(g, copilotEvents)}
	for range 1 + g.IntN(3) {
		name, content := pick(g, copilotFiles), file{Text: g.copilotFile(events)}
		if inHome, ok := strings.CutPrefix(name, "~/"); ok {
			g.r.Home[inHome] = content
		} else {
			g.r.Files[name] = content
		}
	}
	withServer := g.chance(15)
	if withServer {
		g.r.Files[".mcp.json"], g.r.Files["server.sh"] = file{Text: mcpConfig}, file{Text: mcpServer, Mode: "755"}
	}
	var steps []*doc.Node
	for i := range 3 + g.IntN(3) {
		step := parse(pick(g, copilotSteps))
		if withServer && g.chance(35) {
			step = doc.Object("mcp", doc.Object("server", "lab", "tool", "ping", "input", doc.Object("n", i)))
		}
		steps = append(steps, step)
	}
	steps = append(steps, doc.Object("say", "First."))
	if g.chance(50) {
		steps = append(steps, parse(pick(g, copilotSteps)), doc.Object("say", "Second."))
	}
	g.r.Session = session.With("steps", doc.Array(steps...))
}

func (g *generator) copilotFile(events []string) string {
	byEvent := doc.Object()
	for range 1 + g.IntN(4) {
		event := pick(g, events)
		entry := g.copilotEntry(event)
		if g.chance(30) {
			entry = doc.Object("hooks", doc.Array(entry))
		}
		if g.chance(25) {
			entry = entry.With("matcher", g.draw(copilotMatchers))
		}
		if pascal, irregular := copilotPascal[event]; g.chance(40) {
			if event = strings.ToUpper(event[:1]) + event[1:]; irregular {
				event = pascal
			}
		}
		byEvent = byEvent.With(event, doc.Array(append(byEvent.Get(event).Elements(), entry)...))
	}
	root := doc.Object("hooks", byEvent)
	if g.chance(30) {
		root = root.Merge(parse(pick(g, []string{
			`{"version": 1}`, `{"version": 1}`, `{"version": 1}`, `{"version": 2}`, `{"disableAllHooks": true}`, `{"disableAllHooks": false}`,
		})))
	}
	text := root.Pretty()
	if g.chance(6) {
		return pick(g, []string{"\ufeff" + text, "// note\n" + text, strings.Replace(text, "\n}", ",\n}", 1)})
	}
	return text
}

func (g *generator) copilotEntry(event string) *doc.Node {
	g.count++
	var cases strings.Builder
	cycle := 1 + g.IntN(4)
	for i := range cycle {
		fmt.Fprintf(&cases, "%d) %s ;;\n", i, strings.ReplaceAll(g.copilotAnswer(event), "TAG", fmt.Sprintf("h%d.%d", g.count, i)))
	}
	if event == "agentStop" && g.chance(90) { // it mostly lets the model go in the end
		cycle = 1000
	}
	script := path.Join("hooks", fmt.Sprintf("h%d.sh", g.count))
	g.r.Files[script] = file{Mode: pick(g, []string{"755", "755", "755", "755", "644"}), Text: fmt.Sprintf(copilotHook, g.count, cycle, &cases)}
	command := strings.ReplaceAll(pick(g, copilotCommands), "SCRIPT", script)
	entry := doc.Object("type", "command", pick(g, []string{"bash", "command"}), command)
	if g.chance(15) {
		return entry.Merge(parse(pick(g, copilotEntryKeys)))
	}
	return entry
}

func (g *generator) copilotAnswer(event string) string {
	output := ""
	switch n := g.IntN(100); {
	case n < 20:
		return "exit 0"
	case n < 28:
		output = pick(g, []string{"words of TAG", "{broken TAG", "42", "null", "[1]", " "})
	default:
		root := doc.Object()
		if own := copilotAnswers[event]; own != nil && g.chance(70) {
			root = parse(g.draw(own))
		} else if g.chance(50) {
			root = parse(g.draw(copilotStrays))
		}
		if g.chance(45) {
			root = root.With("additionalContext", "context of TAG")
		}
		if output = pick(g, []string{root.JSON(), root.Pretty()}); g.chance(6) {
			output = pick(g, []string{"note\n" + output, output + "\nnote", output + "\n" + output})
		}
	}
	stderr := pick(g, []string{"", "", "; echo 'stderr of TAG' >&2"})
	return fmt.Sprintf("printf '%%s' '%s'%s; exit %s", output, stderr, pick(g, []string{"0", "0", "0", "0", "0", "0", "0", "1", "2", "2"}))
}
