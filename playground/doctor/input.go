package doctor

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/hooks/script"
)

func (p *parsedHook) readsStdin() bool {
	return p.anySource(func(s *source) bool { return len(s.Stdin) > 0 })
}

// stdinAdvice shows how to get at the part of the payload that a hook most likely wants.
func (p *parsedHook) stdinAdvice() string {
	payload, example := p.payload(), "."
	if payload.Get(p.profile.Keys.Input) != nil {
		example += p.profile.Keys.Input
	}
	for _, key := range []string{"prompt", "command", "file_path"} {
		if payload.Get(p.profile.Keys.Input, key) != nil {
			example = "." + p.profile.Keys.Input + "." + key
		} else if payload.Get(key) != nil {
			example = "." + key
		}
	}
	return "Read the JSON on stdin; in a shell, jq -r '" + example + "' does."
}

func inputFromArgument(p *parsedHook) {
	for _, s := range p.sources {
		if s.launch.Sourced || !s.inline() && !s.parent.inline() {
			continue
		}
		for _, use := range s.Arguments {
			position, _ := strconv.Atoi(use.Name)
			// A hook that takes its input from stdin may well have options too.
			if position <= s.launch.Arguments || p.readsStdin() && (use.Optional || strings.Contains(s.spelling(use.Span), ":-")) {
				continue
			}
			severity := Warning
			if use.Optional && !p.event.OnTool() || s.launch.Arguments > 0 {
				severity = Note
			}
			p.report(s, use.Start, severity, "It reads argument %d, but %s passes a hook no arguments, so there is never a value.", position, p.profile.Name).fix(p.stdinAdvice())
			break
		}
	}
}

var (
	// These are the names that people expect an agent to set, once any agent's prefix is off.
	payloadVariable = regexp.MustCompile(`^(HOOK_)?(TOOL|TOOL_(NAME|INPUT|OUTPUT|RESULT|RESPONSE|ARGS|ARGUMENTS|PARAMS?|USE|CALL|FILE|PATH|COMMAND)(_\w+)?|` +
		`((EDITED|CHANGED|MODIFIED|TARGET|CURRENT)_)?FILES?(_?PATHS?|_?NAME)?|((BASH|SHELL)_)?COMMAND|CMD|(USER_)?PROMPT(_TEXT)?|INPUT(_JSON)?|PAYLOAD|ARGUMENTS|` +
		`EVENT(_\w+)?|NOTIFICATION\w*|SESSION_ID|TRANSCRIPT_PATH|STOP_HOOK_ACTIVE)$`)
	inputWord      = regexp.MustCompile(`FILE|PATH|INPUT|OUTPUT|DATA|JSON|COMMAND|CMD|ARGS|PROMPT|TOOL|MESSAGE|CONTENT`)
	settingWord    = regexp.MustCompile(`LOG|CONFIG|DEBUG|ENV|CACHE|STATE|BIN|CLI|EXEC|DIR|ABLE|SKIP|ALLOW|MAX|^HOOKS_`)
	folderVariable = regexp.MustCompile(`^(PROJECT(_?(DIR|ROOT|PATH))?|WORK(ING|SPACE)_?(DIR|DIRECTORY|ROOT|FOLDER)?|CWD|ROOT|PLUGIN_ROOT)$`)
)

// cutAgent takes an agent's prefix, such as CLAUDE_, off a variable's name.
func cutAgent(name string) (rest string, found bool) {
	for _, agent := range agents.All {
		prefix, _, _ := strings.Cut(agent.Profile().ProjectVar, "_")
		for _, prefix := range []string{prefix, strings.ToUpper(agent.Profile().ID)} {
			if rest, found := strings.CutPrefix(name, prefix+"_"); found {
				return strings.TrimPrefix(rest, "CODE_"), true
			}
		}
	}
	return name, false
}

func unsetVariable(p *parsedHook) {
	var seen []string
	for s, use := range each(p, func(s *source) []script.Use { return s.Variables }) {
		name := use.Name
		rest, prefixed := cutAgent(strings.ToUpper(name))
		folder := folderVariable.MatchString(rest) && (prefixed || s.inline())
		// With nothing read from stdin, any name of an agent's that sounds like input is meant for it.
		sounds := prefixed && !p.readsStdin() && inputWord.MatchString(rest) && !settingWord.MatchString(rest)
		if !folder && !sounds && !payloadVariable.MatchString(rest) || name == "BASH_COMMAND" || slices.Contains(seen, name) || p.isSet(name) {
			continue
		}
		severity, result := Warning, "it is always empty"
		switch seen = append(seen, name); {
		case !prefixed && (use.Optional || !s.inline() && (p.opaque || name != strings.ToUpper(name))):
			continue
		case use.Optional:
			if result = "the fallback is always used"; folder || p.readsStdin() || !p.event.OnTool() {
				severity = Note
			}
		case folder && !s.inline() && (s.Names(p.profile.ProjectVar) || strings.Contains(rest, "PLUGIN")),
			!folder && len(s.Fields) > 0 && (!prefixed || s.Names(strings.ToLower(strings.TrimPrefix(rest, "TOOL_INPUT_")))):
			severity = Note // it is one of several things that the script tries
		}
		f := p.report(s, use.Start, severity, "%s does not set %s on %s, so %s.", p.profile.Name, name, p.event.Name, result)
		if advice := "Use " + cmp.Or(p.profile.ProjectVar, p.projectFolder()) + "."; !folder {
			f.fix(p.stdinAdvice())
		} else if spelling := s.spelling(use.Span); severity == Note || strings.Contains(rest, "PLUGIN") || p.profile.ProjectVar == "" {
			f.fix(advice)
		} else {
			f.fix(advice, p.replace(s, use.Span, strings.Replace(spelling, name, p.profile.ProjectVar, 1)))
		}
	}
}

func (p *parsedHook) isSet(name string) bool {
	return p.process.Env.Get(name) != "" || slices.Contains(p.facts.Variables, name) ||
		p.anySource(func(s *source) bool { return slices.Contains(s.Assigns, name) })
}

func stdinTwice(p *parsedHook) {
	for _, s := range p.sources {
		for i, later := range s.Stdin {
			spent := slices.ContainsFunc(s.Stdin[:i], func(earlier script.Input) bool { return earlier.Whole && earlier.Block.Holds(later.Block) })
			if spent && later.Whole && later.Block.Within(script.Function) == nil {
				p.report(s, later.Start, Warning, "Stdin has been read to its end already, so this read gets nothing.").
					fix("Read it once, into a variable, and use that each time.")
				break
			}
		}
	}
}
