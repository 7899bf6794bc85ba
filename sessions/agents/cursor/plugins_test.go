package cursor_test

import (
	"strings"
	"testing"

	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestCFactoryCallsPluginsBesideHooksJSON(t *testing.T) {
	t.Parallel()
	st.Need(t, "node")
	trace := st.Play(t, cursor.CFactory, st.Files{
		".cfactory/hooks.json": `{"version": 1, "hooks": {"preToolUse": [{"command": "if grep -q refuse; then echo by the script >&2; exit 2; fi"}]}}`,
		"~/.config/cfactory/plugin/older.js": `export const Older = () => ({
  "tool.execute.before"({ tool }, { args }) {
    if (tool === "write" && args.filePath.endsWith(".env")) throw new Error("by the older hook")
    if (tool === "bash") args.command = args.command.replace("old", "new")
  },
  "tool.execute.after"(_, output) { output.output += "and after" },
  "shell.env"(_, output) { output.env.WORD = "set" },
  "chat.message"(_, output) { output.parts[0].text += " Be brief." },
})`,
		".cfactory/plugins/own.ts": `export const Own = () => ({
  preToolUse(input, output) {
    const command = input.tool_input.command ?? ""
    if (command.includes("throw")) throw new Error("by a throw")
    if (command.includes("set")) Object.assign(output, { permission: "deny", agent_message: "by the output" })
  },
  postToolUse: () => ({ additional_context: "with context" }),
  stop(input, output) { if (input.loop_count === 0) output.followup_message = "once more" },
})`,
	}, `steps: [{shell: echo refuse}, {shell: echo throw}, {shell: echo set}, {write: {path: .env}}, {shell: echo old $WORD}, {say: Done}]`)
	st.Equal(t, "the prompt", strings.Join(trace.StartContext, ""), "Do the task. Be brief.")
	for i, want := range []string{"by the script", "by a throw", "by the output", "by the older hook", "new set\nand after\nwith context", "once more"} {
		st.Contains(t, "heard", trace.Steps[i].Heard(), want)
		st.Equal(t, want+": denied", trace.Steps[i].Denied, i < 4)
		for _, run := range trace.Steps[i].Runs() {
			st.Equal(t, "a plugin's rule is assumed", run.Type != hooks.PluginType || run.Basis == hooks.Assumed, true)
		}
	}
}

func TestCFactoryRejectsAPromptForEitherKindOfPluginHook(t *testing.T) {
	t.Parallel()
	st.Need(t, "node")
	for _, name := range []string{"beforeSubmitPrompt", "chat.message"} {
		files := st.Files{".cfactory/plugins/a.ts": `export const A = () => ({ "` + name + `"() { throw new Error("no") } })`}
		st.Equal(t, name, st.Play(t, cursor.CFactory, files, "steps: [{shell: ls}]").Ended, hooks.PromptRejected)
	}
}

func TestCFactorySaysWhenAScriptOutranksAPluginsRewrite(t *testing.T) {
	t.Parallel()
	st.Need(t, "node")
	step := st.Play(t, cursor.CFactory, st.Files{
		".cfactory/hooks.json":   `{"version": 1, "hooks": {"preToolUse": [{"command": "cat answer.json"}]}}`,
		"answer.json":            `{"updated_input": {"command": "echo by the script"}}`,
		".cfactory/plugins/a.ts": `export const A = () => ({ "tool.execute.before"(_, { args }) { args.command = "true" } })`,
	}, "steps: [{shell: ls}]").Steps[0]
	st.Contains(t, "heard", step.Heard(), "by the script")
	var effects []string
	for _, run := range step.Runs() {
		effects = append(effects, string(run.Effect))
	}
	st.Equal(t, "effects", strings.Join(effects, " "), "rewrote ignored")
}
