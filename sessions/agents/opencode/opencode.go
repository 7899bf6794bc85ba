// Package opencode holds the rules by which OpenCode runs its hooks, which are all in TypeScript or JavaScript plugins.
package opencode

import (
	"fmt"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Agent is OpenCode.
type Agent struct{}

// The hooks that other agents share by name.
const (
	ToolBefore   = "tool.execute.before"
	ToolAfter    = "tool.execute.after"
	ChatMessage  = "chat.message"
	Compacting   = "experimental.session.compacting"
	TextComplete = "experimental.text.complete"
)

const (
	configHook        = "config"
	eventHook         = "event"
	shellEnv          = "shell.env"
	chatParams        = "chat.params"
	chatHeaders       = "chat.headers"
	messagesTransform = "experimental.chat.messages.transform"
	systemTransform   = "experimental.chat.system.transform"
	autocontinue      = "experimental.compaction.autocontinue"
	smallModel        = "experimental.provider.small_model"
	toolDefinition    = "tool.definition"
	commandBefore     = "command.execute.before"
	dispose           = "dispose"

	sessionIdle = "session.idle"
	eachTurn    = hooks.Prompt | hooks.AfterBatch
)

var profile = hooks.Profile{
	ID: "opencode", Name: "OpenCode", Version: "1.18.33", Basis: hooks.Observed,
	Folder: ".opencode", MCPFormat: "%s_%s", StaysPut: true, LoadsOnce: true, PluginsOnly: true,
	Keys: hooks.PayloadKeys{Event: "hook", Tool: "tool", Input: "args"}, SubagentTool: "task", SubagentType: "general",
	Markers: []string{".opencode/plugins", ".opencode/plugin", "opencode.json", "opencode.jsonc"},
	Events:  events, PluginHooks: byOwnName(events),
	Tools: []hooks.Tool{
		{Name: "bash", Kind: hooks.ShellTool, Command: "command"},
		{Name: "read", Kind: hooks.ReadTool, Path: "filePath"},
		{Name: "write", Kind: hooks.WriteTool, Path: "filePath", Content: "content"},
		{Name: "edit", Kind: hooks.EditTool, Path: "filePath", Old: "oldString", New: "newString"},
		{Name: "apply_patch", Kind: hooks.PatchTool, Content: "patchText"},
		{Name: "glob", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "grep", Kind: hooks.OtherTool, Needs: []string{"pattern"}},
		{Name: "task", Kind: hooks.OtherTool, Needs: []string{"description", "prompt", "subagent_type"}},
		{Name: "webfetch", Kind: hooks.OtherTool},
		{Name: "todowrite", Kind: hooks.OtherTool},
		{Name: "skill", Kind: hooks.OtherTool},
	},
}

var events = []hooks.EventSpec{
	{Name: configHook, Moment: hooks.AtStart, On: hooks.Start},
	{Name: ChatMessage, Moment: hooks.AtPrompt, On: hooks.Prompt, Blocks: true},
	{Name: messagesTransform, Moment: hooks.Aside, On: eachTurn},
	{Name: systemTransform, Moment: hooks.Aside, On: eachTurn},
	{Name: chatParams, Moment: hooks.Aside, On: eachTurn},
	{Name: chatHeaders, Moment: hooks.Aside, On: eachTurn},
	{Name: ToolBefore, Moment: hooks.BeforeTool, On: hooks.BeforeCall, Subject: "tool", Blocks: true},
	{Name: shellEnv, Moment: hooks.Aside, On: hooks.BeforeJob, Only: hooks.ShellTool},
	{Name: ToolAfter, Moment: hooks.AfterTool, On: hooks.CallSucceeded, Subject: "tool"},
	{Name: Compacting, Moment: hooks.Aside, On: hooks.BeforeCompact, Basis: hooks.Documented},
	{Name: TextComplete, Moment: hooks.Aside, On: hooks.Reply},
	{Name: eventHook, Moment: hooks.AtStop, On: hooks.Stop, Word: sessionIdle},
	{Name: dispose, Moment: hooks.AtEnd, On: hooks.End},
	// No step raises these, but they load and can be fired.
	{Name: autocontinue, Moment: hooks.Aside, Basis: hooks.Documented},
	{Name: smallModel, Moment: hooks.Aside, Basis: hooks.Documented},
	{Name: toolDefinition, Moment: hooks.Aside, Basis: hooks.Documented},
	{Name: commandBefore, Moment: hooks.Aside, Basis: hooks.Documented},
}

func byOwnName(events []hooks.EventSpec) map[string]string {
	names := map[string]string{}
	for _, event := range events {
		names[event.Name] = event.Name
	}
	return names
}

// Profile implements hooks.Agent.
func (Agent) Profile() hooks.Profile { return profile }

// Matches implements hooks.Agent. There are no matchers: a hook gets every call.
func (Agent) Matches(_, _ string) bool { return true }

// Call implements hooks.Agent.
func (Agent) Call(action hooks.Action) hooks.Call { return profile.Call(action) }

// Facts implements hooks.Known.
func (Agent) Facts() hooks.Facts { return hooks.Facts{Refusal: `throw new Error("…")`} }

const wiredScript = `import { spawnSync } from "node:child_process"

// Sends a script the hook's arguments as JSON, and throws what it says on stderr if it exits 2.
function run(worktree, script, payload) {
  const result = spawnSync(worktree + "/" + script, { cwd: worktree, input: JSON.stringify(payload), encoding: "utf8" })
  process.stdout.write(result.stdout ?? "")
  if (result.status === 2) throw new Error(result.stderr.trim())
}
`

const wiredHook = `
export const Script%d = async ({ worktree }) => ({
  %q: async (input, output) => {
    if (%s) run(worktree, %s, { hook: %[2]q, ...input, ...output })
  },
})
`

// Wire implements hooks.Agent. OpenCode runs no scripts, so this is a plugin that does.
func (Agent) Wire(wirings []hooks.Wiring) (string, *doc.Node) {
	var text strings.Builder
	text.WriteString(wiredScript)
	for i, w := range wirings {
		condition := "true"
		if w.Moment == hooks.AtStop {
			condition = `input.event.type === "session.idle"`
		} else if len(w.Tools) > 0 {
			condition = doc.Array(profile.ToolNames(w.Tools...)...).JSON() + ".includes(input.tool)"
		}
		fmt.Fprintf(&text, wiredHook, i+1, profile.EventAt(w.Moment).Name, condition, doc.Value(w.Script).JSON())
	}
	return ".opencode/plugins/hooks.ts", doc.Value(text.String())
}
