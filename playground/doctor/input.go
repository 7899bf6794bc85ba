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

const stdinAdvice = "Read the JSON on stdin; hooklab fire shows what it holds."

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
			p.report(s, use.Start, severity, "It reads argument %d, but %s passes a hook no arguments, so there is never a value.", position, p.profile.Name).fix(stdinAdvice)
			break
		}
	}
}

var (
	// These are the names that people expect an agent to set, once any agent's prefix is off.
	payloadVariable = regexp.MustCompile(`^(HOOK_)?(TOOL|TOOL_(NAME|INPUT|OUTPUT|RESULT|RESPONSE|ARGS|ARGUMENTS|PARAMS?|USE|CALL|FILE|PATH|COMMAND)(_\w+)?|` +
		`(LAST_)?((EDITED|CHANGED|MODIFIED|TARGET|CURRENT)_)?FILES?(_?PATHS?|_?NAME)?|((BASH|SHELL)_)?COMMAND|CMD|(USER_)?PROMPT(_TEXT)?|INPUT(_JSON)?|PAYLOAD|DATA|ARGUMENTS|` +
		`EVENT(_\w+)?|NOTIFICATION\w*|SESSION_ID|TRANSCRIPT_PATH|STOP_HOOK_ACTIVE)$`)
	folderVariable = regexp.MustCompile(`^(PROJECT(_?(DIR|ROOT|PATH))?|WORK(ING|SPACE)_?(DIR|DIRECTORY|ROOT|FOLDER)?|CWD|ROOT|PLUGIN_ROOT)$`)
	agentPrefix    = regexp.MustCompile(`^(` + strings.ToUpper(strings.Join(agents.IDs(), "|")) + `|FACTORY)_(CODE_)?`)
)

func unsetVariable(p *parsedHook) {
	var seen []string
	for s, use := range each(p, func(s *source) []script.Use { return s.Variables }) {
		name := use.Name
		rest, prefixed := agentPrefix.ReplaceAllString(strings.ToUpper(name), ""), agentPrefix.MatchString(name)
		folder := folderVariable.MatchString(rest) && (prefixed || s.inline())
		if !folder && !payloadVariable.MatchString(rest) || name == "BASH_COMMAND" || slices.Contains(seen, name) || p.isSet(name) ||
			!prefixed && (use.Optional || !s.inline() && (p.opaque || name != rest)) {
			continue
		}
		severity, advice, edit := Warning, stdinAdvice, Edit{}
		if folder {
			advice = "Use " + cmp.Or(p.profile.ProjectVar, p.projectFolder()) + "."
		}
		switch plugin := strings.Contains(rest, "PLUGIN"); {
		case !folder && p.readsStdin() && (use.Optional || p.names(strings.ToLower(rest))), folder && (use.Optional || !s.inline() && (plugin || s.Names(p.profile.ProjectVar))):
			severity = guess // it is one of several things that the script tries
		case folder && !plugin && p.profile.ProjectVar != "":
			edit = p.replace(s, use.Span, strings.Replace(s.spelling(use.Span), name, p.profile.ProjectVar, 1))
		}
		seen = append(seen, name)
		p.report(s, use.Start, severity, "%s does not set %s on %s, so it is always empty.", p.profile.Name, name, p.event.Name).fix(advice, edit)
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

var ownPid = regexp.MustCompile(`(?m)^\s*(?:const |let |local )?(\w+) *=.*(\$\$|getpid\(|process\.pid).*`)

// statePerProcess finds a file that is named after the process, and is read before it is written.
func statePerProcess(p *parsedHook) {
	for _, s := range p.sources {
		for _, at := range ownPid.FindAllStringSubmatchIndex(s.Text, -1) {
			name := s.Text[at[2]:at[3]]
			use := regexp.MustCompile(`.*?(\$\{?|\()` + name + `\b\)?|\b` + name + `\.\w+`).FindString(s.Text[at[1]:])
			if regexp.MustCompile(`(\bcat|-[efs]|<) ?"?\$\{?` + name + `\)?$|(exists|isfile|is_file|readFile|read_text)\w*(\(\w+\)?)?$|open\(\w+\)$`).MatchString(use) {
				p.report(s, at[2], Warning, "It looks for a file named after its process id. Each call is a new process, so it never finds what the last one left.").
					fix("Name the file after the session's id, from stdin.")
			}
		}
	}
}
