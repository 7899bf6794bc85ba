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
		agent: "codex", recordings: []string{"codex/*.json"}, every: 5, cases: 6, atOnce: 3,
		fill: generateCodex, outline: codexOutline,
	})
}

// codexOutline leaves out whether the last frames changed files: the program runs its SessionEnd hooks without
// waiting to be closed. Nor does it compare the words that were heard, which live mode lists once a hook.
func codexOutline(trace *sessions.Trace) []string {
	return slices.DeleteFunc(outline(trace), func(line string) bool {
		return line == "end: " || line == "end: changed" || strings.Contains(line, ": heard ")
	})
}

// codexHook logs its input, less what differs on every run, and gives each of its answers in turn.
const codexHook = `#!/bin/sh
log=log/h%d.txt
sed -E 's/"(session_id|turn_id|transcript_path|tool_use_id)":"[^"]+"/\1/g; s/Wall time: [0-9.]+//; s/$/\n/' >> $log
case $((($(wc -l < $log) - 1) %% %d)) in
%sesac
`

var (
	codexEvents = []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUse", "PostToolUse", "Stop", "Stop",
		"SessionEnd", "PermissionRequest", "PreCompact", "PostCompact", "PostToolUseFailure",
	}
	codexMatchers = []string{
		"", "*", ".*", "Bash", "bash", "Bas", "Bash|apply_patch", "Bash|", " Bash", "Edit", "Write|Read", "^Edit$", "rit.", "(?i)BASH",
		"^(?!Read)", "[", "Bash(git *)", "exec_command", "mcp__lab__.*", "mcp__lab", "mcp__lab__ping", "startup", "compact",
		"startup|resume", "auto", "other", "Bash, Edit",
	}
	codexSteps = []string{
		`{"shell": "echo hi"}`, `{"shell": "touch ran.txt"}`, `{"shell": "echo oops >&2; exit 3"}`, `{"shell": "rm -f a.txt"}`,
		`{"shell": "printf 'a\\n\\n b \\n' | tee lines.txt"}`, `{"tool": "exec_command", "input": {"cmd": "ls", "workdir": "db"}}`,
		`{"tool": "exec_command", "input": {"cmd": "ls", "workdir": "absent"}}`, `{"tool": "Read", "input": {"file_path": "a.txt"}}`,
		`{"tool": "exec_command", "input": {"cmd": "ls db", "sandbox_permissions": "require_escalated", "justification": "Why."}}`,
		`{"read": "a.txt"}`, `{"read": "absent.txt"}`, `{"delete": "db/b.sql"}`, `{"delete": "absent.txt"}`,
		`{"write": {"path": "new/c.txt", "content": "three\n"}}`, `{"write": {"path": "./a.txt", "content": "one\nnew"}}`,
		`{"write": {"path": ".codex/notes.md", "content": "x"}}`, `{"edit": {"path": "a.txt", "old": "wo", "new": "2"}}`,
		`{"edit": {"path": "a.txt", "old": "absent", "new": "b"}}`, `{"edit": {"path": "absent.txt", "old": "a", "new": "b"}}`,
		`{"patch": "*** Begin Patch\n*** Update File: a.txt\n*** Move to: db/a.txt\n@@\n-one\n+1\n*** Add File: d.txt\n+d\n*** End Patch"}`,
		`{"shell": "apply_patch <<'END'\n*** Begin Patch\n*** Add File: e.txt\n+e\n*** End Patch\nEND"}`,
		`{"shell": "cd db && apply_patch <<END\n*** Begin Patch\n*** Add File: f.txt\n+f\n*** End Patch\nEND\n"}`,
		`{"compact": "auto"}`,
	}
	codexAnswers = []string{
		`{}`, `{"decision": "block", "reason": "blocked by <TAG>"}`, `{"decision": "block", "reason": " blocked by TAG\n"}`,
		`{"decision": "block"}`, `{"decision": "block", "reason": " "}`, `{"decision": "approve"}`, `{"decision": "deny", "reason": "TAG"}`,
		`{"reason": "reason of TAG"}`, `{"systemMessage": "message of TAG"}`, `{"suppressOutput": true}`, `{"continue": true}`,
		`{"continue": "false"}`, `{"continue": null}`, `{"decision": null, "reason": null}`, `{"stopReason": "stopped by TAG"}`,
		`{"additionalContext": "misplaced by TAG"}`, `{"decision": "block", "reason": "blocked by TAG", "systemMessage": "seen"}`,
	}
	codexEndings = []string{
		`{"continue": false}`, `{"continue": false, "stopReason": "halted by TAG"}`,
		`{"continue": false, "decision": "block", "reason": "blocked by TAG"}`,
		`{"continue": false, "hookSpecificOutput": {"hookEventName": "EVENT", "additionalContext": "context of TAG"}}`,
	}
	codexSpecifics = []string{
		`{"additionalContext": "context of TAG"}`, `{"additionalContext": "<b>context</b> of TAG\nin two lines"}`,
		`{"additionalContext": "context of TAG", "hookEventName": "Stop"}`, `{"additionalContext": "TAG", "hookEventName": "Other"}`,
		`{"additionalContext": 7}`, `{"additionalContext": null}`, `{"updatedMCPToolOutput": "TAG"}`,
	}
	codexVerdicts = []string{
		`{"permissionDecision": "deny", "permissionDecisionReason": "denied by TAG"}`, `{"permissionDecision": "deny"}`,
		`{"permissionDecision": "deny", "permissionDecisionReason": "denied by TAG", "additionalContext": "context of TAG"}`,
		`{"permissionDecision": "ask", "additionalContext": "context of TAG"}`, `{"permissionDecision": "allow"}`,
		`{"permissionDecision": "allow", "updatedInput": {"command": "touch TAG.out"}}`, `{"updatedInput": {"command": "ls"}}`,
		`{"permissionDecision": "allow", "updatedInput": {"cmd": "ls"}}`, `{"permissionDecisionReason": "reason of TAG"}`,
	}
	codexApprovals = []string{
		`{"decision": {"behavior": "allow"}}`, `{"decision": {"behavior": "deny", "message": "denied by TAG"}}`,
		`{"decision": {"behavior": "deny"}}`, `{"decision": {"behavior": "allow", "updatedInput": {}}}`,
	}
	codexTexts       = []string{"words of TAG", "  two lines\nof TAG\n", "{broken TAG", "42", "null", "[1]", `"quoted TAG"`, " "}
	codexHandlerKeys = []string{
		`{"timeout": 60}`, `{"timeout": "60"}`, `{"timeout": 30.5}`, `{"type": "prompt"}`, `{"type": "http"}`, `{"command": ""}`,
		`{"statusMessage": "Checking"}`, `{"name": "one"}`, `{"async": false}`, `{"command": "./absent.sh"}`, `{"command": "kill -9 $$"}`,
		`{"additionalContextLimit": 0}`,
	}
)

// generateCodex makes a case for Codex CLI.
func generateCodex(g *generator) {
	if g.chance(15) {
		g.r.DirName = "my project"
	}
	// A few events a case, so that hooks often meet.
	events := []string{"PreToolUse", pick(g, codexEvents), pick(g, codexEvents), pick(g, codexEvents)}
	settings, withServer := doc.Object(), slices.Contains(events, "PermissionRequest") || g.chance(10)
	if withServer {
		g.r.Files["server.sh"] = file{Text: mcpServer, Mode: "755"}
		server := doc.Object("command", "./server.sh", "required", true)
		if g.chance(30) {
			server = server.With("default_tools_approval_mode", "approve")
		}
		settings = settings.With("mcp_servers", doc.Object("lab", server))
	}
	if g.chance(25) {
		g.r.Home[".codex/hooks.json"] = file{Text: g.codexHooks(events, 1).Pretty()}
	}
	text := g.codexHooks(events, 2+g.IntN(3)).Pretty()
	if g.chance(6) {
		text = pick(g, []string{"\ufeff" + text, "// note\n" + text, `{"version": 1,` + text[1:], `{"description": "Ours",` + text[1:]})
	}
	if g.r.Files[".codex/hooks.json"] = (file{Text: text}); g.chance(25) {
		settings = settings.Merge(g.codexHooks(events, 1))
	}
	text, _ = settings.TOML()
	g.r.Files[".codex/config.toml"] = file{Text: text}
	var steps []*doc.Node
	for i := range 3 + g.IntN(3) {
		step := parse(pick(g, codexSteps))
		if withServer && g.chance(40) {
			step = doc.Object("mcp", doc.Object("server", "lab", "tool", "ping", "input", doc.Object("n", i)))
		} else if (slices.Contains(events, "PreCompact") || slices.Contains(events, "PostCompact")) && g.chance(25) {
			step = doc.Object("compact", "auto")
		}
		steps = append(steps, step)
	}
	if steps = append(steps, doc.Object("say", "First.")); g.chance(50) {
		steps = append(steps, parse(pick(g, codexSteps)), doc.Object("say", "Second."))
	}
	g.r.Session = doc.Object("prompt", "Do the task.", "steps", doc.Array(steps...))
}

func (g *generator) codexHooks(events []string, groups int) *doc.Node {
	byEvent := doc.Object()
	for range groups {
		event := pick(g, events)
		handlers := []*doc.Node{g.codexHandler(event)}
		if g.chance(35) {
			handlers = append(handlers, g.codexHandler(event))
		}
		group := doc.Object("hooks", doc.Array(handlers...))
		if g.chance(30) {
			group = group.With("matcher", g.draw(codexMatchers))
		}
		if g.chance(3) {
			group = handlers[0]
		}
		byEvent = byEvent.With(event, doc.Array(append(byEvent.Get(event).Elements(), group)...))
	}
	return doc.Object("hooks", byEvent)
}

func (g *generator) codexHandler(event string) *doc.Node {
	g.count++
	var cases strings.Builder
	cycle := 1 + g.IntN(4)
	for i := range cycle {
		answer := strings.NewReplacer("TAG", fmt.Sprintf("h%d.%d", g.count, i), "EVENT", event).Replace(g.codexAnswer(event))
		if strings.Contains(answer, "updatedInput") { // the rewrite that ends last counts
			answer = g.wait(event) + "; " + answer
		}
		fmt.Fprintf(&cases, "%d) %s ;;\n", i, answer)
	}
	if event == "Stop" { // it must let the model go in the end
		cycle = 1000
	}
	script := fmt.Sprintf(".codex/hooks/h%d.sh", g.count)
	g.r.Files[script] = file{Mode: "755", Text: fmt.Sprintf(codexHook, g.count, cycle, &cases)}
	handler := doc.Object("type", "command", "command", pick(g, []string{"./", "./", "sh ", `"$PWD"/`})+script)
	if event == "SessionEnd" { // its usual second is too short on a busy machine
		handler = handler.With("timeout", 3)
	}
	if g.chance(12) {
		return handler.Merge(parse(pick(g, codexHandlerKeys)))
	}
	return handler
}

func (g *generator) codexAnswer(event string) string {
	output, status := "", pick(g, []string{"0", "0", "0", "0", "0", "0", "0", "1", "2", "2"})
	switch n := g.IntN(100); {
	case n < 8, event == "UserPromptSubmit" && g.chance(25): // or few runs would get far
		return "exit 0"
	case n < 16:
		status = "2"
	case n < 30:
		output = g.draw(codexTexts)
	case n < 38:
		output = pick(g, codexEndings)
	default:
		root, pool := doc.Object(), codexSpecifics
		if event == "PermissionRequest" {
			pool = codexApprovals
		} else if event == "PreToolUse" && g.chance(65) || g.chance(5) {
			pool = codexVerdicts
		}
		if g.chance(45) || event == "Stop" {
			root = parse(g.draw(codexAnswers))
		}
		if root.Members == nil && event != "Stop" || g.chance(20) {
			root = root.With("hookSpecificOutput", doc.Object("hookEventName", event).Merge(parse(g.draw(pool))))
		}
		if output = pick(g, []string{root.JSON(), root.Pretty()}); g.chance(6) {
			output = pick(g, []string{"note\n" + output, output + "\n" + output})
		}
	}
	stream := pick(g, []string{"", "", "", " >&2", "; echo 'stderr of TAG' >&2", "; echo 'stderr of TAG' >&2"})
	return fmt.Sprintf("printf '%%s' '%s'%s; exit %s", output, stream, status)
}
