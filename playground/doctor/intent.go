package doctor

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/proc"
)

// What a hook is meant to do can only be guessed, from its words and its tests. The guesses are all here.
var (
	refusing = regexp.MustCompile(`(?i)\b(block(ed|ing)?|den(y|ied)|refus\w+|reject\w*|forbid\w*|prohibit\w*|disallow\w*|protected|read-only|off.limits|` +
		`not (allowed|permitted)|(must|may) not|do not|don't|never|cannot (edit|commit|push|modify|run|write|delete))\b`)
	refused = regexp.MustCompile(`(?i)^\W*(error\W+)?(blocked|denied|refused|rejected|forbidden)\b|\b(is|are) blocked\b`)
	trouble = regexp.MustCompile(`(?i)not (found|installed|set|available)|missing|\b(is|are) required|\brequires (jq|python|node|bash|git)|` +
		`usage|could ?n[o']t|unable to|failed to|` +
		`(invalid|bad|malformed|no|empty) (json|input|payload|event)|cannot (read|parse|find|open)|pars(e|ing)|unexpected|unknown|internal`)
	advising  = regexp.MustCompile(`(?i)\b(warn\w*|note|notice|hint|tip|fyi|heads.up|consider|non-blocking|would|dry.run)\b`)
	reminding = regexp.MustCompile(`(?i)\b(remember|remind\w*|make sure|be sure|don't forget|please|` +
		`you (must|should|need|just|edited|changed)|now run|re-?run|(was|were|has been) \w+ed|changed)\b`)
	ordering = regexp.MustCompile(`(?i)^\W*(remove|fix|use|run|add|avoid|replace|update) `)
	tooling  = regexp.MustCompile(`(?i)jq (is|not)|not installed|payload|usage|pars(e|ing)|command -v|^(! )?which `)
	// searching is a test that looks for something in a text.
	searching = regexp.MustCompile(`^case |\bgrep\b|=~|== \*|["'] in |\.(includes|test|search|match|(starts|ends)[wW]ith)\(`)
	// setUp is a test that something the script needs is there.
	setUp = regexp.MustCompile(`command -v|\bwhich\b|\[ +(! +)?-[zdx] |! -[fer] |\$#|argv|isatty|isTTY|` +
		`^\W*(el)?if\s*\(?\s*(not\s+|!)\w*(?i:data|input|payload|raw|event|command|cmd|path|file|dir)\w*\s*\)?\s*:?\s*$|is None`)
)

var (
	eventTest = regexp.MustCompile(`(?i)hook_?event|event_?name|^case "?\$\{?event\b`)
	// A word with what would make it part of a path.
	wordOrPath = regexp.MustCompile(`[./]?\w+[./]?`)
	// What surrounds an agent's name in isCursor or CURSOR_VERSION.
	flagAffix = regexp.MustCompile(`^is|version$`)
)

// dispatched reports whether a block runs only for some events or agents.
func dispatched(block *script.Block) bool {
	isAgent := func(word string) bool {
		return slices.Contains(agents.IDs(), flagAffix.ReplaceAllString(strings.ToLower(strings.ReplaceAll(word, "_", "")), ""))
	}
	for b := range block.Chain() {
		if b.Kind == script.Branch && (eventTest.MatchString(b.Header) || slices.ContainsFunc(wordOrPath.FindAllString(b.Header, -1), isAgent)) {
			return true
		}
	}
	return false
}

// adapts reports whether the hook picks its answer by event or agent. Which one it gives here cannot be told.
func (p *parsedHook) adapts() bool {
	return p.anySource(func(s *source) bool {
		return slices.ContainsFunc(s.Prints, func(out script.Print) bool { return dispatched(out.Block) })
	})
}

// said is the text that is printed on the way to an exit, or that callers give to the function that holds it.
func said(s *source, exit script.Exit) string {
	var parts []string
	for _, p := range s.Said(exit) {
		parts = append(parts, p.Text)
	}
	if function := exit.Block.Nearest(); function != nil && function.Kind == script.Function && function.Name != "main" {
		name := function.Name
		parts = append(parts, strings.ReplaceAll(name, "_", " "))
		for line := range strings.Lines(s.Text) {
			if strings.Contains(line, name+` "`) || strings.Contains(line, name+`("`) || strings.Contains(line, name+`('`) {
				parts = append(parts, line)
			}
		}
	}
	return strings.Join(parts, "\n")
}

// testOf is the condition that leads to an exit, as written.
func testOf(exit script.Exit) string {
	if branch := exit.Block.Nearest(); branch != nil {
		return branch.Header
	}
	return ""
}

// accidental reports whether an exit is the script giving up, as opposed to a verdict.
func (p *parsedHook) accidental(s *source, exit script.Exit) bool {
	text, test := said(s, exit), testOf(exit)
	switch {
	case exit.Block.Within(script.Rescue) != nil:
		return true
	case refusing.MatchString(text) || searching.MatchString(test):
		return false
	case p.event.Moment == hooks.AtStop: // here, something missing is the very thing to object to
		return tooling.MatchString(text) || tooling.MatchString(test)
	}
	return trouble.MatchString(text) || setUp.MatchString(test)
}

// refusal is a place where a hook means to say no.
type refusal struct {
	source *source
	offset int
	words  string
	result proc.Result
	sure   bool
}

func (r refusal) isSure() bool { return r.sure }

// refusals lists the hook's deliberate exits with status 2, and its JSON objections.
func (p *parsedHook) refusals() (all []refusal) {
	for s, exit := range each(p, exits) {
		if exit.Status == 2 && !p.accidental(s, exit) {
			all = append(all, refusal{s, exit.Start, said(s, exit), proc.Result{Exit: 2, Stderr: "No."}, surelyRefuses(s, exit)})
		}
	}
	for s, out := range each(p, prints) {
		if answer := p.answer(out); objects(answer) && !out.Stderr && out.Block.Within(script.Rescue) == nil {
			all = append(all, refusal{s, out.Start, reasonIn(answer), proc.Result{Stdout: answer.JSON()}, true})
		}
	}
	return all
}

// mayRefuse reports whether the hook has any way to refuse, or might have in code that cannot be read.
func (p *parsedHook) mayRefuse() bool {
	for _, exit := range each(p, exits) {
		if exit.Status == script.Unknown {
			return true
		}
	}
	return p.opaque || len(p.refusals()) > 0 || p.mentions("deny", "block")
}

// watches reports whether the hook is a guard that fires before tools of some kinds.
func (p *parsedHook) watches(kinds ...hooks.ToolKind) bool {
	return p.event.Moment == hooks.BeforeTool && p.event.Blocks && len(p.matched(kinds...)) > 0
}

// judgesCallOnly reports whether all that the hook looks at is a call's command or path, which are known before it runs.
func (p *parsedHook) judgesCallOnly() bool {
	found := false
	for _, field := range each(p, fields) {
		key := field.Path[len(field.Path)-1]
		if slices.Contains([]string{"command", "file_path"}, key) {
			found = true
		} else if !slices.Contains([]string{p.profile.Keys.Tool, p.profile.Keys.Input, "cwd"}, key) {
			return false
		}
	}
	return found && !p.opaque && !slices.ContainsFunc(p.sources, func(s *source) bool { return s.Inspects && (!s.inline() || len(p.sources) == 1) })
}
