package plugins_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions/agents/opencode"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

const file = ".opencode/plugins/a.ts"

// read sums up what OpenCode's configuration says of some files.
func read(t *testing.T, files st.Files) string {
	t.Helper()
	site := st.Folder(t, files)
	config := opencode.Agent{}.Load(site, site.Project, hooks.Options{})
	var found []string
	for _, hook := range config.Hooks {
		found = append(found, fmt.Sprintf("%s %s:%d", hook.Event, filepath.Base(hook.File), hook.Line))
	}
	for _, d := range config.Dropped {
		found = append(found, fmt.Sprintf("%s %s:%d", d.Fault, filepath.Base(d.File), d.Line))
	}
	for range config.Unexamined {
		found = append(found, "unexamined")
	}
	return strings.Join(found, ", ")
}

func TestHooksAndSilentFaultsAreReadFromTheSource(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"type T = 1\nexport const A = async () => ({\n'shell.env': () => {},\nasync event() {} })": "shell.env a.ts:3, event a.ts:4",
		"export default function () {\nconst event = () => {}\nreturn { event } }":                 "event a.ts:2",
		"const make = () => ({ dispose() {} })\nexport const A = () => ({ ...make() })":            "dispose a.ts:1",
		"export const A = () => { const inner = () => { return { other: 1 } }; return {} }":        "",
		"export const A = () => ({ config() {} })\nexport default A":                               "config a.ts:1",
		"export const b = 1\nexport default { id: 'a', server: async () => ({ config() {} }) }":    "config a.ts:2",
		"export { A } from '../lib/a.js'":                                                          "config a.ts:3",
		"export const A = () => ({ name: 'a', tags: [] })\nexport class B {}":                      "",
		"export type T = 1":               "",
		"export const A = (): any => A()": "(on load) a.ts:1, unexamined",
		"export const A = () => { const all = {}; all[name] = f; return all }": "(on load) a.ts:1, unexamined",
		"module.exports = { id: 'a', server }":                                 "(on load) a.ts:1, unexamined",
		"export const A = () => ({ auth: {} })":                                "unexamined",
		"import x from 'listed/part'\nexport const A = () => x":                "unexamined",

		"export const A = () => ({ config() {} })\nexport const LIMIT = 3":  "bad-export a.ts:2",
		"\nexport const hooks = { 'tool.execute.before': () => {} }":        "bad-export a.ts:2",
		"\nexport default { server: () => ({}) }":                           "bad-export a.ts:2",
		"export const A = () => ({\n'session.idle'() {},\nstop() {} })":     "unknown-event a.ts:2, unknown-event a.ts:3",
		"export const A = () => ({\n'permission.ask'() {} })":               "disabled a.ts:2",
		"module.exports = () => ({})":                                       "bad-export a.ts:1",
		"\nexport function helper() { return }":                             "bad-export a.ts:2",
		"\nexport class A {}\nexport const B = () => ({ config() {} })":     "bad-export a.ts:2",
		"export const A = () => ({\ntool: { execute: { before() {} } } })":  "unknown-event a.ts:2",
		"\nexport const A = () => ({ )":                                     "bad-syntax a.ts:2",
		"\nimport { b } from './absent'\nexport const A = b":                "bad-import a.ts:2",
		"\n\nimport b from 'unlisted'\nexport const A = () => b(__dirname)": "bad-import a.ts:3",
	} {
		st.Equal(t, source, read(t, st.Files{
			file: source, ".opencode/lib/a.ts": "\n\nexport const A = () => ({ config() {} })",
			".opencode/package.json": `{"dependencies": {"listed": "1"}}`,
		}), want)
	}
}

func TestPluginsThatAreNeverFound(t *testing.T) {
	t.Parallel()
	const plugin = `export const A = () => ({ "tool.execute.before"() {} })`
	st.Equal(t, "faults", read(t, st.Files{
		".opencode/plugins/a.mjs": plugin, ".opencode/plugins/b/index.ts": plugin, ".opencode/c.ts": plugin,
		".opencode/plugins/listed.mjs": plugin, ".opencode/helper.ts": "export const x = 1",
		"opencode.json": `{"plugin": ["./.opencode/plugins/listed.mjs", "./absent.ts", "from-npm@1"]}`,
	}), "tool.execute.before listed.mjs:1, bad-import opencode.json:1, "+
		"wrong-place a.mjs:1, wrong-place index.ts:1, wrong-place c.ts:1, unexamined")
}

func TestReadingRunsNothingAndSeesEdits(t *testing.T) {
	t.Parallel()
	mark := filepath.Join(t.TempDir(), "ran")
	site := st.Folder(t, st.Files{file: fmt.Sprintf("require('fs').writeFileSync(%q, ''); export * from '../lib'", mark)})
	for _, name := range []string{"config", "event"} {
		st.Must(t, site.Files.Write(filepath.Join(site.Project, ".opencode/lib.ts"), "export const A = () => ({ "+name+"() {} })"))
		st.Equal(t, "the hook", opencode.Agent{}.Load(site, site.Project, hooks.Options{}).Hooks[0].Event, name)
	}
	_, err := os.Stat(mark)
	st.Equal(t, "it has not run", os.IsNotExist(err), true)
}
