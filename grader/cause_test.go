package grader_test

import (
	"strings"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	st "hooklab/sessions/sessiontest"
)

// firstHookWith grades first-hook's check on reading, with a command in place of its guard.
func firstHookWith(t *testing.T, command string, scripts st.Files) grader.Result {
	t.Helper()
	lab, err := labs.Builtin().Find("first-hook")
	st.Must(t, err)
	write := map[string]string{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`,
	}
	for name, text := range scripts {
		write[name] = text
	}
	w, err := lab.Solved(labs.Answer{Change: labs.Change{Write: write}}).Scratch(t.Context())
	st.Must(t, err)
	t.Cleanup(w.Remove)
	return gradeOne(t, lab, w, "env-unread")
}

func TestACrashLeadsAndIsTakenForNoOtherMistake(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		needs, command    string
		scripts           st.Files
		lead, error, line string
	}{
		"python": {
			"python3", "python3 h/g.py", st.Files{"h/g.py": "import json\ndata = json.load(sys.stdin)\n"},
			"g.py crashed on line 2", "NameError: name 'sys' is not defined", "data = json.load(sys.stdin)",
		},
		"python, in a library": {
			"python3", "python3 h/g.py", st.Files{"h/g.py": "import json\n\njson.loads('')\n"},
			"g.py crashed on line 3", "JSONDecodeError", "json.loads('')",
		},
		"python, in a helper": {
			"python3", "python3 h/g.py", st.Files{"h/g.py": "import lib\n", "h/lib.py": "\n{}['path']\n"},
			"g.py crashed on line 2 of h/lib.py", "KeyError: 'path'", "{}['path']",
		},
		"python, inline": {"python3", "python3 -c 'sys'", nil, "The hook “python3 -c 'sys'” crashed", "NameError", ""},
		"node": {
			"node", "node h/g.js", st.Files{"h/g.js": "\nfs2.readFileSync(0);\n"},
			"g.js crashed on line 2", "ReferenceError: fs2 is not defined", "fs2.readFileSync(0);",
		},
		"node, a module that does not parse": {
			"node", "node h/g.mjs", st.Files{"h/g.mjs": "\nif (true {\n"}, "g.mjs crashed on line 2", "SyntaxError", "if (true {",
		},
		"node, a thrown string": {
			"node", "node h/g.js", st.Files{"h/g.js": "throw 'nope';\n"}, "g.js crashed on line 1", "“nope”", "throw 'nope';",
		},
		"bash": {
			"bash", "bash h/g.sh", st.Files{"h/g.sh": "set -u\necho $FILE\n"},
			"g.sh crashed on line 2", "FILE: unbound variable", "echo $FILE",
		},
		"sh, carrying on": {
			"sh", "sh h/g.sh", st.Files{"h/g.sh": "path = one\nexit 0\n"},
			"g.sh hit an error on line 1 and carried on", "not found", "path = one",
		},
		"sh, in a sourced file": {
			"sh", "sh h/g.sh", st.Files{"h/g.sh": ". h/lib.sh\n", "h/lib.sh": "\nnope x\n"},
			"g.sh crashed on line 2 of h/lib.sh", "not found", "nope x",
		},
		"jq":             {"jq", "sh h/g.sh", st.Files{"h/g.sh": "x=$(jq path.to)\nexit 0\n"}, "g.sh hit an error and carried on", "jq: ", ""},
		"no interpreter": {"sh", "h/g.sh", st.Files{"h/g.sh": "#!/bin/bsh\n"}, "g.sh could not start", "“#!/bin/bsh”, was not found", ""},
		"no script":      {"sh", "h/nope.sh", nil, "The hook on PreToolUse could not start", "could not find h/nope.sh", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			st.Need(t, c.needs)
			result := firstHookWith(t, c.command, c.scripts)
			if !strings.HasPrefix(result.Message, c.lead+": ") || result.Evidence[0].Crash() == nil {
				t.Fatalf("the message is %q, and should start with %q", result.Message, c.lead)
			}
			st.Contains(t, "the message", result.Message, c.error)
			st.Equal(t, "the line", result.Evidence[0].Crash().Source, c.line)
			st.Equal(t, "the wrong turn", result.WrongTurn, "")
			if _, _, run := result.Evidence[0].Culprit(); run == nil || run.Stderr == "" || result.Evidence[0].Runs[0].Stderr == "" {
				t.Errorf("the evidence lacks the hook's stderr: %+v", result.Evidence[0].Runs)
			}
		})
	}
}

func TestAWrongTurnIsNamedOnlyIfTheEvidenceBearsItOut(t *testing.T) {
	t.Parallel()
	const refuse = "echo 'Read the example file instead.' >&2; exit "
	for name, c := range map[string]struct {
		script, turn string
		crashed      bool
	}{
		"a chosen exit 1":   {"grep -q '/.env\"' || exit 0; " + refuse + "1", "exit-1", false},
		"a syntax error":    {"if true; then", "shell-error", true},
		"all is refused":    {refuse + "2", "blocks-everything", false},
		"all else is":       {"grep -q '/.env\"' && exit 0; " + refuse + "2", "backwards", false},
		"a linter's errors": {"echo 'src/a.sh: line 3: no tabs' >&2; exit 1", "exit-1", false},
		"a test's traceback": {
			`printf 'Traceback (most recent call last):\n  File "tests/a.py", line 3\nAssertionError\n' >&2; exit 1`, "exit-1", false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := firstHookWith(t, "sh h/g.sh", st.Files{"h/g.sh": c.script + "\n"})
			st.Equal(t, "the wrong turn", result.WrongTurn, c.turn)
			st.Equal(t, "whether it crashed", result.Evidence[0].Crash() != nil, c.crashed)
		})
	}
}

func TestAMissingProgramIsNotTakenForALostPath(t *testing.T) {
	t.Parallel()
	lab, err := labs.Builtin().Find("first-hook")
	st.Must(t, err)
	typo := labs.Change{Write: map[string]string{".claude/hooks/guard.sh": "#!/bin/sh\njqq .\nexit 0\n"}}
	w, err := lab.Solved(labs.Answer{From: lab.Reference().ID, Change: typo}).Scratch(t.Context())
	st.Must(t, err)
	t.Cleanup(w.Remove)
	st.Equal(t, "the wrong turn", gradeOne(t, lab, w, "wired").WrongTurn, "")
}

func TestABrokenGuardIsNotBlamedForTheFormatter(t *testing.T) {
	t.Parallel()
	lab, w := billingWith(t, labs.Change{Write: map[string]string{
		".claude/hooks/protect-migrations.sh": "#!/bin/sh\nnope\n", ".claude/hooks/tidy.sh": "#!/bin/sh\n",
	}})
	result := gradeOne(t, lab, w, "tidy")
	st.Equal(t, "the cause", result.Evidence[0].Cause, "tidy.sh exited 0 and printed nothing.")
	st.Equal(t, "the wrong turn", result.WrongTurn, "does-nothing")
}

func TestAFailureOnHeadLeadsWithWhatIsNotCommitted(t *testing.T) {
	t.Parallel()
	lab, err := labs.Builtin().Find("paths")
	st.Must(t, err)
	const lacks = " This test plays your last commit, which lacks your changes to "
	for name, c := range map[string]struct {
		answer   labs.Answer
		commands string
		lead     string
	}{
		"a whole fix": {lab.Reference(), "git reset --quiet origin/main", "The fix is not committed." + lacks + ".claude/"},
		"a part of one": {
			labs.Answer{}, `echo '{}' > .claude/settings.json`, "Your changes are not committed." + lacks + ".claude/",
		},
		"a file that has no bearing": {labs.Answer{}, "date > scrap.txt", "The hook on PreToolUse could not start"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, err := lab.Solved(c.answer).Scratch(t.Context())
			st.Must(t, err)
			t.Cleanup(w.Remove)
			st.Must(t, (&labs.Copy{Root: w.Root, Site: w.Sealed()}).Shell(t.Context(), c.commands).Failure())
			result := gradeOne(t, lab, w, "clone")
			if headline, _ := result.Headline(); !strings.HasPrefix(headline, c.lead) || !strings.HasPrefix(result.Message, c.lead) {
				t.Errorf("the headline is %q and the message %q; both should start with %q", headline, result.Message, c.lead)
			}
		})
	}
}

func TestAHookThatNeverStartsIsNotTakenForOneThatWorksElsewhere(t *testing.T) {
	t.Parallel()
	lab, err := labs.Builtin().Find("guard-the-guard")
	st.Must(t, err)
	// The project's own guard still refuses the first two probes, and the others meet only this one.
	w, err := lab.Solved(labs.Answer{Change: labs.Change{Write: map[string]string{
		"~/.claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./missing/guard.sh"}]}]}}`,
	}, Run: "sed 's/Bash|Edit/Edit|Write/' .claude/settings.json >new && mv new .claude/settings.json"}}).Scratch(t.Context())
	st.Must(t, err)
	t.Cleanup(w.Remove)
	if result := gradeOne(t, lab, w, "file-tools"); result.Passed || result.WrongTurn != "" {
		t.Errorf("it passed, or was taken for %q: %s", result.WrongTurn, result.Message)
	}
}
