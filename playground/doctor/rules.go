package doctor

import "hooklab/sessions/hooks"

// rule looks for one kind of fault in one hook, and reports it to the parsedHook.
type rule struct {
	id, lab string
	check   func(p *parsedHook)
	// unanimous keeps a finding in a script only if it holds for every hook that runs that script.
	unanimous bool
}

// rules are the checks on hooks that load. Those with no check need git, a checker or a run. docs/doctor.md has a row for each.
var rules = []rule{
	{id: "unknown-key", lab: "never-loads", check: unknownKey},
	{id: "timeout-unit", lab: "fail-closed", check: timeoutUnit},

	{id: "duplicate-hook", lab: "never-loads", check: duplicateHook},
	{id: "wrong-event", lab: "who-hears", check: wrongEvent},
	{id: "rare-tool", lab: "matchers", check: rareTool},
	{id: "matcher-never-matches", lab: "matchers", check: deadMatcher},
	{id: "filter-never-passes", lab: "matchers", check: deadFilter},
	{id: "foreign-tool-name", lab: "port-a-guard", check: foreignToolName, unanimous: true},

	{id: "relative-path", lab: "paths", check: relativePath},
	{id: "plugin-path", lab: "ship-a-plugin", check: pluginPath},
	{id: "hard-coded-path", lab: "paths", check: hardCodedPath},
	{id: "unquoted-path", lab: "paths", check: unquotedPath},
	{id: "quoted-twice", lab: "paths", check: quotedTwice},
	{id: "missing-script", lab: "paths", check: missingScript},
	{id: "missing-program", lab: "fail-closed", check: missingProgram},
	{id: "not-executable", lab: "paths", check: notExecutable},
	{id: "world-writable", lab: "billing", check: worldWritable},
	{id: "line-endings", lab: "paths", check: lineEndings},
	{id: "bad-shebang", lab: "paths", check: badShebang},
	{id: "shell-syntax", lab: "fail-closed", check: shellSyntax},
	{id: "bash-under-sh", lab: "paths", check: bashUnderSh},
	{id: "not-portable", lab: "paths", check: notPortable},

	{id: "input-from-argument", lab: "first-hook", check: inputFromArgument, unanimous: true},
	{id: "unset-variable", lab: "first-hook", check: unsetVariable, unanimous: true},
	{id: "wrong-field", lab: "first-hook", check: wrongField, unanimous: true},
	{id: "stdin-read-twice", lab: "first-hook", check: stdinTwice},
	{id: "state-per-process", lab: "stop-loop", check: statePerProcess},

	{id: "exit-does-not-block", lab: "first-hook", check: exitDoesNotBlock, unanimous: true},
	{id: "wrong-stream", lab: "who-hears", check: wrongStream, unanimous: true},
	{id: "lost-reason", lab: "port-a-guard", check: lostStderr, unanimous: true},
	{id: "bad-answer", lab: "decisions", check: badAnswer, unanimous: true},

	{id: "async-guard", lab: "who-hears", check: asyncGuard},
	{id: "late-guard", lab: "billing", check: lateGuard},
	{id: "stop-loop", lab: "stop-loop", check: stopLoop},
	{id: "no-shell-guard", lab: "protect-paths", check: noShellGuard},
	{id: "no-patch-guard", lab: "protect-paths", check: noPatchGuard},

	{id: "not-committed", lab: "paths"}, {id: "syntax-error", lab: "fail-closed"},
	{id: "does-nothing", lab: "first-hook"},
	{id: "crashes", lab: "fail-closed"}, {id: "swallowed-error", lab: "fail-closed"}, {id: "slow-hook", lab: "fail-closed"},
	{id: "fragile-input", lab: "fail-closed"}, {id: "runs-its-input", lab: "fail-closed"}, {id: "partial-rewrite", lab: "decisions"},
	{id: "matcher-too-narrow", lab: "matchers"}, {id: "never-refuses", lab: "first-hook"}, {id: "always-refuses", lab: "first-hook"},
}

// RuleNames are all that a finding's rule can be.
func RuleNames() (names []string) {
	for _, fault := range hooks.Faults {
		names = append(names, string(fault))
	}
	for _, rule := range rules {
		names = append(names, rule.id)
	}
	return names
}
