package mutate_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/mutate"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

const shellGuard = `#!/bin/sh
. "$CLAUDE_PROJECT_DIR"/lib.sh
command=$(jq -r .tool_input.command)
echo "checking $command" >&2
[ -n "$command" ] || exit 0
[ ! -f note ] || { cat note >&2; exit 2; }
case $command in
  sudo* | doas*) refuse "Do not act as root." ;;
esac
if echo "$command" | grep -Eq '(rm|shred) -' && [ ! -f allowed ]; then
  echo "Ask before deleting." >&2
  exit 2
else
  jq -n '{systemMessage: "Looks fine."}'
fi
`

const pythonGuard = `#!/usr/bin/env python3
"""A guard."""
from __future__ import annotations
import json, re, sys
BLOCK = 2
RULES = [(r"rm -(r|f)", "Do not delete."), (r"sudo", "Do not act as root.")]

def refuse(why):
    print(why, file=sys.stderr)
    sys.exit(BLOCK)

try:
    command = json.load(sys.stdin)["tool_input"]["command"]
except ValueError:
    refuse("That is not JSON.")
for pattern, why in RULES:
    if re.search(pattern, command) and "--dry-run" not in command:
        refuse(f"{why} Ask first.")
    else:
        continue
else:
    print(json.dumps({"systemMessage": "Looks fine."}))
`

const nodeGuard = `import { readFileSync } from "node:fs";
const { command } = JSON.parse(readFileSync(0, "utf8")).tool_input;
try {
  switch (command) { case "ls": process.exit(0); }
  if (/^(rm|shred)\b/.test(command) || ["sudo", "doas"].includes(command)) {
    console.error(` + "`Do not run ${command}.`" + `);
    process.exit(2);
  } else process.exit(0);
} catch (error) { process.exit(0); }
`

func wired(command string) string {
	return `{"hooks": {"PreToolUse": [{"matcher": "Bash|Write", "hooks": [{"type": "command", "command": ` + command + `}]}]}}`
}

func project(t *testing.T) workspace.Root {
	t.Helper()
	return st.Project(t, st.Files{
		".claude/settings.json":       wired(`"\"$CLAUDE_PROJECT_DIR\"/guard.sh", "if": "Bash(*)"`),
		".claude/settings.local.json": wired(`"python3", "args": ["${CLAUDE_PROJECT_DIR}/guard.py"]`),
		"~/.claude/settings.json":     wired(`"node guard.mjs"`),
		"guard.sh":                    shellGuard, "guard.py": pythonGuard, "guard.mjs": nodeGuard,
		"lib.sh": "refuse() {\n  echo \"$1\" >&2\n  exit 2\n}\n",
	})
}

func find(t *testing.T, root workspace.Root, id string) ([]mutate.Mutant, []mutate.Skipped) {
	t.Helper()
	agent, err := agents.Find(id)
	st.Must(t, err)
	return mutate.Find(root.Sealed(), mutate.Loaded{Profile: agent.Profile(), Hooks: agent.Load(root.Sealed(), root.Project(), hooks.Options{}).Hooks})
}

func ids(mutants []mutate.Mutant) (all []string) {
	for _, m := range mutants {
		all = append(all, m.ID)
	}
	return all
}

func TestEachKindMakesItsChange(t *testing.T) {
	t.Parallel()
	mutants, skipped := find(t, project(t), "claude")
	st.Equal(t, "files skipped", len(skipped), 0)
	for id, want := range map[string]string{
		".claude/settings.json:unwire:PreToolUse-guard.sh":              `"hooks": []`,
		".claude/settings.json:change-event:PreToolUse-guard.sh":        `"PostToolUse": [{"matcher":"Bash|Write"`,
		".claude/settings.json:misspell-matcher:PreToolUse-guard.sh":    `"bash|write"`,
		".claude/settings.json:narrow-matcher:PreToolUse-guard.sh-Bash": `"matcher": "Write"`,
		".claude/settings.json:widen-matcher:PreToolUse-guard.sh":       `[{"hooks"`,
		".claude/settings.json:drop-option:PreToolUse-guard.sh-if":      `guard.sh"}`,
		".claude/settings.json:relative-path:PreToolUse-guard.sh":       `"./guard.sh"`,
		".claude/settings.json:unquote-path:PreToolUse-guard.sh":        `"$CLAUDE_PROJECT_DIR/guard.sh"`,
		".claude/settings.local.json:relative-path:PreToolUse-guard.py": `["./guard.py"]`,
		"~/.claude/settings.json:unwire:PreToolUse-guard.mjs":           `"hooks": []`,

		"guard.sh:always-allow":                     "#!/bin/sh\nexit 0\n",
		"guard.sh:unquote-path:lib.sh":              ". $CLAUDE_PROJECT_DIR/lib.sh",
		"guard.sh:to-stdout:cat-note":               "cat note ;",
		"guard.sh:widen-pattern:sudo-doas":          "  *) refuse",
		"guard.sh:drop-pattern:doas":                "sudo*) refuse",
		"guard.sh:drop-pattern:rm":                  "'(shred) -'",
		"guard.sh:drop-branch:exit-0":               "] || true\n",
		"guard.sh:drop-condition:f-allowed":         "-'; then",
		"guard.sh:exit-1:Ask-before-deleting":       "exit 1\nelse",
		"guard.sh:to-stdout:Ask-before-deleting":    "deleting.\" \n",
		"guard.sh:empty-reason:Do-not-act-as":       `refuse "" ;;`,
		"guard.sh:empty-reason:Looks-fine":          `systemMessage: ""`,
		"lib.sh:exit-1:refuse":                      "exit 1",
		"guard.py:exit-1:BLOCK":                     "BLOCK = 1",
		"guard.py:always-refuse":                    "annotations\nimport sys; print(",
		"guard.py:drop-pattern:r-sudo-Do-not":       `"Do not delete.")]`,
		"guard.py:drop-pattern:f":                   `r"rm -(r)"`,
		"guard.py:drop-branch:except-ValueError":    "except ():",
		"guard.py:drop-branch:else-continue":        "elif False:",
		"guard.py:drop-condition:dry-run-not-in":    "if re.search(pattern, command):",
		"guard.py:empty-reason:f-why-Ask-first":     "        refuse(\"\")\n",
		"guard.py:to-stdout:refuse":                 "file=sys.stdout",
		"guard.mjs:drop-pattern:shred":              `/^(rm)\b/`,
		"guard.mjs:drop-pattern:sudo":               `["doas"]`,
		"guard.mjs:drop-branch:case-ls":             "case NaN:",
		"guard.mjs:drop-branch:catch-error":         "{ throw ",
		"guard.mjs:to-stdout:Do-not-run":            "console.log(`",
		"guard.mjs:empty-reason:Do-not-run-command": `console.error("");`,
	} {
		if i := slices.Index(ids(mutants), id); i < 0 {
			t.Errorf("there is no %s among\n%s", id, strings.Join(ids(mutants), "\n"))
		} else {
			st.Contains(t, id, mutants[i].After(), want)
		}
	}
	if all := strings.Join(ids(mutants), "\n"); strings.Contains(all, "checking") || strings.Contains(all, "guard.py:drop-run-bit") {
		t.Errorf("a log line is no reason, and a script with an interpreter needs no run bit:\n%s", all)
	}
}

// A mutant that does not parse would be caught by any test, and so flatter it.
func TestMutantsAreStillCode(t *testing.T) {
	t.Parallel()
	st.Need(t, "python3", "node")
	mutants, _ := find(t, project(t), "claude")
	files := map[string][]string{}
	for _, m := range mutants {
		path := filepath.Join(t.TempDir(), filepath.Base(m.File))
		st.Must(t, os.WriteFile(path, []byte(m.After()), 0o644))
		files[filepath.Ext(path)] = append(files[filepath.Ext(path)], path)
	}
	for ending, loop := range map[string]string{
		".sh": `for f; do sh -n "$f"; done`, ".mjs": `for f; do node --check "$f"; done`,
		".py": `python3 -m py_compile "$@"`, ".json": `for f; do python3 -S -m json.tool "$f"; done`,
	} {
		out, err := exec.Command("sh", append([]string{"-ec", loop, "sh"}, files[ending]...)...).CombinedOutput()
		if err != nil || len(files[ending]) == 0 {
			t.Errorf("%d mutants of %s: %v\n%s", len(files[ending]), ending, err, out)
		}
	}
}

func TestIDsSurviveUnrelatedEdits(t *testing.T) {
	t.Parallel()
	root := project(t)
	before, _ := find(t, root, "claude")
	added := strings.Replace(shellGuard, "case $command", "if [ -f frozen ]; then\n  echo 'All is frozen.' >&2\n  exit 2\nfi\ncase $command", 1)
	st.Write(t, root, st.Files{"guard.sh": added})
	after, _ := find(t, root, "claude")
	for _, m := range before {
		if i := slices.Index(ids(after), m.ID); i < 0 || after[i].Removed() != m.Removed() {
			t.Errorf("%s no longer names the same change", m.ID)
		}
	}
}

func TestEveryAgentsHooksAreRewired(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		if agent.Profile().PluginsOnly {
			continue // it runs no scripts
		}
		profile := agent.Profile()
		path, config := agent.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Tools: []hooks.ToolKind{hooks.ShellTool}, Script: "guard"}})
		files := st.Files{path: config.Pretty(), "guard": "#!/usr/bin/env ruby\nexit 2\n"}
		mutants, skipped := find(t, st.Project(t, files), profile.ID)
		st.Equal(t, profile.ID+": Ruby scripts skipped", len(skipped), 1)
		for kind, holds := range map[mutate.Kind]func([]hooks.Hook) bool{
			mutate.Unwire:       func(h []hooks.Hook) bool { return len(h) == 0 },
			mutate.ChangeEvent:  func(h []hooks.Hook) bool { return len(h) == 1 && h[0].Event == profile.EventAt(hooks.AfterTool).Name },
			mutate.WidenMatcher: func(h []hooks.Hook) bool { return len(h) == 1 && h[0].Matcher == "" },
			mutate.AlwaysAllow:  func(h []hooks.Hook) bool { return len(h) == 1 && strings.HasPrefix(h[0].Command, "exit 0") },
		} {
			i := slices.IndexFunc(mutants, func(m mutate.Mutant) bool { return m.Kind == kind })
			if i < 0 {
				t.Fatalf("%s has no mutant %s", profile.ID, kind)
			}
			root := workspace.Root{Dir: t.TempDir(), Name: "project"}
			st.Write(t, root, files)
			st.Must(t, mutants[i].Apply(root))
			if loaded := agent.Load(root.Sealed(), root.Project(), hooks.Options{}); !holds(loaded.Hooks) || len(loaded.Dropped) > 0 {
				t.Errorf("%s with %s loads %+v", profile.ID, kind, loaded)
			}
		}
	}
}

func TestApplyChangesOnlyTheFileThatItWasMadeFor(t *testing.T) {
	t.Parallel()
	root := project(t)
	mutants, _ := find(t, root, "claude")
	runBit := mutants[slices.Index(ids(mutants), "guard.sh:drop-run-bit")]
	st.Must(t, runBit.Apply(root))
	st.Sh(t, root.Project(), "test ! -x guard.sh && echo >> guard.sh")
	if err := runBit.Apply(root); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("applied to a changed file: %v", err)
	}
	outside := st.Dir(t, st.Files{"guard.sh": shellGuard})
	st.Sh(t, root.Project(), "ln -sf "+outside+"/guard.sh guard.sh")
	if err := runBit.Apply(root); err == nil || !strings.Contains(err.Error(), "out of the copy") {
		t.Errorf("applied through a link: %v", err)
	}
}

// Other people's scripts may be cut short, or worse.
func FuzzAnyScriptCanBeMutated(f *testing.F) {
	for _, text := range []string{shellGuard, pythonGuard, nodeGuard} {
		f.Add(text)
		f.Add(text[:len(text)/2])
		f.Add("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		root := workspace.Root{Dir: t.TempDir(), Name: "project"}
		st.Write(t, root, st.Files{
			".claude/settings.json": wired(`"sh a.sh; python3 a.py; node a.js"`), "a.sh": text, "a.py": text, "a.js": text,
		})
		mutants, _ := find(t, root, "claude")
		all := ids(mutants)
		slices.Sort(all)
		st.Equal(t, "distinct ids", len(slices.Compact(all)), len(mutants))
		for _, m := range mutants {
			if m.After() == m.Before && m.Kind != mutate.DropRunBit {
				t.Errorf("%s changes nothing", m.ID)
			}
		}
	})
}
