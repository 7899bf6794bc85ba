package doctor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hooklab/playground/doctor"
	"hooklab/playground/inventory"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/shell"
)

const settings = ".claude/settings.json"

func wired(event, command string) string {
	return `{"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`
}

func wantRules(t *testing.T, found []doctor.Finding, rules ...string) {
	t.Helper()
	if !slices.Equal(rulesOf(found), rules) {
		t.Fatalf("want %v, got:%s", rules, describe(found))
	}
}

func TestRunsNothing(t *testing.T) {
	t.Parallel()
	for _, a := range agents.All {
		if a.Profile().PluginsOnly {
			continue // it runs no scripts
		}
		var wirings []hooks.Wiring
		for _, moment := range []hooks.Moment{hooks.AtStart, hooks.AtPrompt, hooks.BeforeTool, hooks.AfterTool, hooks.AtStop, hooks.AtEnd} {
			wirings = append(wirings, hooks.Wiring{Moment: moment, Script: "h.sh"})
		}
		path, config := a.Wire(wirings)
		trace := filepath.Join(t.TempDir(), "ran")
		site := project(t, sessiontest.Files{path: config.Pretty(), "h.sh": "#!/bin/sh\nx=$(: > " + shell.Quote(trace) + ")\necho No. >&2\ntac \"$1\"\nexit 2\n"})
		found := doctor.Examine(site, a)
		if _, err := os.Stat(trace); err == nil || len(found) == 0 {
			t.Errorf("%s: the hook ran (%t), or was not examined (%d findings)", a.Profile().ID, err == nil, len(found))
		}
	}
}

func TestAFaultIsReportedOnceForAllAgentsAndHooks(t *testing.T) {
	t.Parallel()
	site := project(t, sessiontest.Files{
		settings:             wired("Notification", `\"$CLAUDE_PROJECT_DIR\"/h.sh`),
		".cursor/hooks.json": `{"version": 1, "hooks": {"stop": [{"command": "./h.sh"}], "sessionEnd": [{"command": "true"}]}}`,
		"h.sh":               "exit 0\n",
	})
	found := doctor.Examine(site, agents.All...)
	if len(found) != 1 || found[0].Rule != "not-executable" || len(found[0].Hooks) != 2 {
		t.Fatalf("got:%s", describe(found))
	}
	cursor := agent(t, "cursor")
	for _, hook := range cursor.Load(site, site.Project, hooks.Options{}).Hooks {
		want := hook.Event == "stop"
		if alone := doctor.ExamineHook(site, cursor, hook); found[0].Concerns(hook) != want || len(alone) > 0 != want {
			t.Errorf("%s: concerned %t, and alone:%s", hook.Event, found[0].Concerns(hook), describe(alone))
		}
	}
}

func TestAHookNeedNotBeConfigured(t *testing.T) {
	t.Parallel()
	site := project(t, sessiontest.Files{"h.sh": "#!/bin/sh\ncat \"$1\"\n"})
	hook := hooks.Hook{Event: "PreToolUse", Type: hooks.CommandType, Command: shell.Quote(filepath.Join(site.Project, "h.sh")), Place: hooks.Place{File: "h.sh"}}
	wantRules(t, failures(doctor.ExamineHook(site, agent(t, "claude"), hook)), "input-from-argument")
}

func TestAScriptMayServeTwoEvents(t *testing.T) {
	t.Parallel()
	group := `[{"hooks": [{"type": "command", "command": "sh h.sh"}]}]`
	site := project(t, sessiontest.Files{
		".factory/hooks.json": `{"PreToolUse": ` + group + `, "UserPromptSubmit": ` + group + `}`,
		"h.sh":                `in=$(cat); echo "$in" | jq .prompt >> log` + "\n" + `echo "$in" | jq .tool_input.command >> log`,
	})
	wantRules(t, failures(doctor.Examine(site, agent(t, "droid"))))
}

func TestHooksInAFileThatIsNotRead(t *testing.T) {
	t.Parallel()
	for name, want := range map[string][]string{".claude/config.json": {"wrong-place"}, ".claude/settings.jsonc": {"wrong-place"}, ".claude/settings.example.json": nil} {
		wantRules(t, failures(doctor.Examine(project(t, sessiontest.Files{name: wired("Stop", "true")}), agent(t, "claude"))), want...)
	}
}

func TestAHardCodedPathIsNoted(t *testing.T) {
	t.Parallel()
	site := project(t, sessiontest.Files{settings: "{}", "h.sh": "#!/bin/sh\n"})
	sessiontest.Must(t, os.WriteFile(filepath.Join(site.Project, settings), []byte(wired("Stop", "'"+site.Project+"/h.sh'")), 0o644))
	wantRules(t, doctor.Examine(site, agent(t, "claude")), "hard-coded-path")
}

func TestAScriptThatShWouldRunByMistake(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"import sys\n", "\uFEFF#!/usr/bin/env python3\nimport sys\n"} {
		site := project(t, sessiontest.Files{settings: wired("Stop", `\"$CLAUDE_PROJECT_DIR\"/h.py`), "h.py": text})
		found := failures(doctor.Examine(site, agent(t, "claude")))
		wantRules(t, found, "bad-shebang", "not-executable")
		if got := mend(t, site, found).Changes[0].After; got != "#!/usr/bin/env python3\nimport sys\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestRepairsKeepTheFormatting(t *testing.T) {
	t.Parallel()
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String("{\"model\": \"é\"}\r\n")
	for name, c := range map[string]struct{ agent, path, before, after string }{
		"a BOM, tabs, CRLF and a comment": {
			"cursor", ".cursor/hooks.json",
			"\uFEFF{\r\n\t// ours\r\n\t\"hooks\": {}\r\n}\r\n", "\uFEFF{\r\n\t// ours\r\n\t\"version\": 1,\r\n\t\"hooks\": {}\r\n}\r\n",
		},
		"escapes before the place": {
			"claude", settings,
			wired("Stop", `: \"\u00e9\ud83d\ude00é\"; cd $CLAUDE_PROJECT_DIR\/x`), wired("Stop", `: \"\u00e9\ud83d\ude00é\"; cd \"$CLAUDE_PROJECT_DIR\"\/x`),
		},
		"trailing commas": {"claude", settings, `{"a": [1, "," ,], }`, `{"a": [1, "," ] }`},
		"UTF-16":          {"claude", settings, utf16, "{\"model\": \"é\"}\r\n"},
		"no wrapper":      {"claude", settings, "{\n\t\"Stop\": [\n\t]\n}", "{\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t]\n\t}\n}"},
		"no wrapper or version": {
			"cursor", ".cursor/hooks.json", `{"stop": []}`, `{"version": 1, "hooks": { "stop": [] }}`,
		},
		"no list or type": {
			"droid", ".factory/hooks.json",
			`{"Stop": [{"command": "true"}, {"hooks": [{"command": "true"}]}]}`,
			`{"Stop": [{"hooks": [{"type": "command", "command": "true"}]}, {"hooks": [{"type": "command", "command": "true"}]}]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := project(t, sessiontest.Files{c.path: c.before})
			mend(t, site, doctor.Examine(site, agent(t, c.agent)))
			if got, _ := os.ReadFile(filepath.Join(site.Project, c.path)); string(got) != c.after {
				t.Errorf("got  %q\nwant %q", got, c.after)
			}
		})
	}
}

func TestSeveralRepairsToALinkedScript(t *testing.T) {
	t.Parallel()
	site := project(t, sessiontest.Files{settings: wired("PreToolUse", "./link.sh"), "h.sh": "#!/bin/sh\r\nif grep -q push; then\r\necho Blocked.\r\nexit 1\r\nfi\r\n"})
	script, link := filepath.Join(site.Project, "h.sh"), filepath.Join(site.Project, "link.sh")
	sessiontest.Must(t, os.Symlink("h.sh", link))
	sessiontest.Must(t, os.Chmod(script, 0o666))
	diff := mend(t, site, doctor.Examine(site, agent(t, "claude"))).Diff()
	for _, want := range []string{"mode of h.sh: 666 → 755", "line ends of h.sh: CRLF → LF", "+echo Blocked. >&2\n+exit 2\n", "+++ b/" + settings} {
		if !strings.Contains(diff, want) {
			t.Errorf("the diff lacks %q:\n%s", want, diff)
		}
	}
	wantRules(t, doctor.Examine(site, agent(t, "claude")))
	if _, err := os.Readlink(link); err != nil {
		t.Error("the link was replaced")
	}
}

func TestNothingIsFixedIfAFileHasChanged(t *testing.T) {
	t.Parallel()
	before := wired("Stop", "./h.sh")
	site := project(t, sessiontest.Files{settings: before, "h.sh": "#!/bin/sh\r\n"})
	found := doctor.Examine(site, agent(t, "claude"))
	repair, err := doctor.Plan(site, found)
	sessiontest.Must(t, err)
	sessiontest.Must(t, os.WriteFile(filepath.Join(site.Project, "h.sh"), nil, 0o755))
	_, err = doctor.Plan(site, found)
	for _, err := range []error{err, repair.Apply()} {
		if err == nil || !strings.Contains(err.Error(), "h.sh has changed") {
			t.Errorf("got %v", err)
		}
	}
	entries, _ := os.ReadDir(filepath.Join(site.Project, ".claude"))
	if got, _ := os.ReadFile(filepath.Join(site.Project, settings)); string(got) != before || len(entries) != 1 {
		t.Errorf("the settings are now %s, among %v", got, entries)
	}
}

func TestFilesOutsideTheProjectAreNotFixed(t *testing.T) {
	t.Parallel()
	found := doctor.Examine(project(t, sessiontest.Files{"~/" + settings: wired("stop", "true"), "README": ""}), agent(t, "claude"))
	if wantRules(t, found, "unknown-event"); found[0].Fixable {
		t.Error("it offers to change the user's settings")
	}
}

func TestAScriptThatOtherCheckoutsLack(t *testing.T) {
	t.Parallel()
	for commands, want := range map[string][]string{
		"git add -A":                         nil,
		"git add .claude":                    {"not-committed"},
		"echo h.sh > .gitignore; git add -A": {"not-committed"},
		"git add README":                     nil,
	} {
		site := project(t, sessiontest.Files{settings: wired("Stop", `\"$CLAUDE_PROJECT_DIR\"/h.sh`), "h.sh": "#!/bin/sh\n", "README": ""})
		sessiontest.Sh(t, site.Project, "git init -q; "+commands+"; git commit -qm One")
		wantRules(t, inventory.Take(t.Context(), site, nil).Examine(t.Context()), want...)
	}
}

func TestSyntaxIsCheckedWithoutRunningTheScript(t *testing.T) {
	t.Parallel()
	sessiontest.Need(t, "python3", "node")
	ran := filepath.Join(t.TempDir(), "ran")
	for form, body := range map[string]string{"py": "open(%q, 'w')\n", "js": "require('fs').writeFileSync(%q, '')\n"} {
		for ending, want := range map[string][]string{"": nil, "if (x\n": {"syntax-error"}} {
			site := project(t, caseFiles(t, agent(t, "claude"), "Stop", "-", form, fmt.Sprintf(body, ran)+ending))
			found := inventory.Take(t.Context(), site, nil).Examine(t.Context())
			if wantRules(t, found, want...); want != nil && found[0].Line < 2 {
				t.Errorf("%s: the error is put at line %d", form, found[0].Line)
			}
		}
	}
	if _, err := os.Stat(ran); err == nil {
		t.Error("a script ran")
	}
}

func TestAHookThatThisUserHasNotApprovedIsAWarning(t *testing.T) {
	t.Parallel()
	site := project(t, sessiontest.Files{
		".codex/hooks.json":    `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}`,
		"~/.codex/config.toml": "[projects]\n",
	})
	wantRules(t, failures(doctor.Examine(site, agent(t, "codex"))), "untrusted")
}
