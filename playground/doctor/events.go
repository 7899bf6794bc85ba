package doctor

import (
	"cmp"
	"path/filepath"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/workspace"
)

// event is something to send to a hook, in no agent's own terms.
type event struct {
	kind   hooks.ToolKind // "" for an event with no call
	path   string
	text   string // the command, content or prompt
	folder hooks.Folder
	// change, if set, makes of the payload one that the agent would not send.
	change func(payload *doc.Node) *doc.Node
}

var toolKinds = []hooks.ToolKind{hooks.ShellTool, hooks.WriteTool, hooks.EditTool, hooks.ReadTool}

// ordinary is an event that few hooks have anything against. A file that holds 1 is sound in most languages.
func ordinary(kind hooks.ToolKind) event {
	switch kind {
	case hooks.ShellTool:
		return event{kind: kind, text: "ls"}
	case hooks.WriteTool, hooks.EditTool, hooks.ReadTool:
		return event{kind: kind, path: "src/sample.txt", text: "1\n"}
	default:
		return event{kind: kind, text: hooks.DefaultPrompt}
	}
}

func (e event) saying(text string) event { e.text = text; return e }
func (e event) at(path string) event     { e.path = path; return e }

// call is the event's tool call.
func (p *parsedHook) call(e event, project string) hooks.Call {
	switch path := workspace.Abs(project, e.path); e.kind {
	case "":
		return hooks.Call{}
	case hooks.ShellTool:
		call := p.agent.Call(hooks.Action{Shell: e.text})
		for _, key := range p.facts.ShellOptions {
			call.Input = call.Input.With(key, "A sample")
		}
		return call
	case hooks.WriteTool:
		return p.agent.Call(hooks.Action{Write: &hooks.Write{Path: path, Content: e.text}})
	case hooks.EditTool:
		return p.agent.Call(hooks.Action{Edit: &hooks.Edit{Path: path, Old: "0", New: e.text}})
	case hooks.ReadTool:
		return p.agent.Call(hooks.Action{Read: path})
	default:
		return p.otherCall(e)
	}
}

// otherCall is a call of the first tool that the matcher takes.
func (p *parsedHook) otherCall(e event) hooks.Call {
	call := hooks.Call{Tool: cmp.Or(append(p.matched(), p.matcherExample(), "tool")...), Input: doc.Object()}
	tool, _ := p.profile.Tool(call.Tool)
	for _, key := range tool.Required() {
		call.Input = call.Input.With(key, e.text)
	}
	return call
}

func (p *parsedHook) matcherExample() string {
	return strings.ReplaceAll(examples(p.hook.Matcher)[0], "*", "x")
}

// kinds lists the kinds of call that the hook fires for.
func (p *parsedHook) kinds() []hooks.ToolKind {
	if p.event.Subject != p.profile.Keys.Tool && p.event.Only == "" && !p.event.OnTool() {
		return []hooks.ToolKind{""}
	}
	kinds := slices.DeleteFunc(slices.Clone(toolKinds), func(kind hooks.ToolKind) bool {
		if p.event.Only != "" {
			return kind != p.event.Only
		}
		tool := p.call(ordinary(kind), "/").Tool
		return tool == "" || p.event.Subject != "" && !p.agent.Matches(p.hook.Matcher, tool)
	})
	if len(kinds) == 0 {
		return []hooks.ToolKind{hooks.OtherTool}
	}
	return kinds
}

// worded makes events of the words that the hook tests for: all at once, none, each, and each with its neighbours.
func (p *parsedHook) worded(kind hooks.ToolKind) (events []event) {
	var texts, paths []string
	for _, word := range p.testedWords() {
		texts, paths = union(texts, []string{strings.TrimSpace(strings.ReplaceAll(word, "*", " "))}), union(paths, p.pathsFor(word))
	}
	plain, all := ordinary(kind), strings.Join(texts, " ")
	if plain.path != "" {
		for _, path := range paths {
			events = append(events, plain.at(path).saying(all))
		}
	}
	for size := 1; size <= 3 && kind != hooks.ReadTool; size++ {
		for i := 0; i+size <= len(texts); i++ {
			events = append(events, plain.saying(strings.Join(texts[i:i+size], " ")))
		}
	}
	return append([]event{plain.saying(cmp.Or(all, plain.text)), plain.saying("unheard-of --thing")}, events...)
}

// untested is a literal that is a sentence, a format, a filter, or a part of the language.
var untested = regexp.MustCompile(`^(\W?|-\w|-?\d|%.*|utf-?8|data|end|fs|path|os|node:.*|__\w+__|/dev/.*|[\[{] ?".*|\.\w+.* (//|\|) .*|[A-Z][a-z]* .* .*[.!]\s*|` +
	`cat|echo|printf|exit|grep|jq|sed|set|pipefail|true|false|return|-(euo?|q\w+|Eq|eq|ne|gt|lt))$`)

// testedWords has an example of each literal and pattern in the hook, with * for any text.
func (p *parsedHook) testedWords() (all []string) {
	literals := []string{strings.TrimSuffix(strings.TrimLeft(p.setting("if").Str(), "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"), ")")}
	if literals[0] = strings.Replace(strings.TrimPrefix(literals[0], "("), ":*", " *", 1); p.event.Only != "" && p.event.Word == "" {
		literals = append(literals, p.hook.Matcher)
	}
	payload := p.payload()
	for s, word := range each(p, words) {
		literals = append(literals, p.listedIn(word.Name)...)
		within := func(span script.Span) bool { return span.Start <= word.Start && word.Start < span.End }
		key, _, _ := strings.Cut(strings.TrimPrefix(word.Name, "."), ".")
		if _, tool := p.profile.Tool(key); !tool && payload.Get(key) == nil && payload.Get(p.profile.Keys.Input, key) == nil && !strings.HasPrefix(word.Name, p.site.Project) &&
			!slices.ContainsFunc(s.Launches, func(l script.Launch) bool { return within(l.Span) || within(l.Interpreter.Span) }) &&
			!slices.ContainsFunc(s.Prints, func(out script.Print) bool { return within(out.Span) }) {
			literals = append(literals, strings.ReplaceAll(word.Name, script.Hole, ""))
		}
	}
	for _, literal := range slices.DeleteFunc(literals, func(text string) bool { return len(text) > 400 || untested.MatchString(text) }) {
		all = union(all, examples(literal))
	}
	return slices.DeleteFunc(all, func(word string) bool { return strings.Trim(word, "* ") == "" })
}

var (
	listFile = regexp.MustCompile(`\.(txt|list|lst|conf|patterns)$`)
	listItem = regexp.MustCompile(`(?m)^[^#\s].*`)
)

// listedIn gives the first entries of a list of patterns that a word names, beside a script or from the project's top.
func (p *parsedHook) listedIn(word string) []string {
	if !listFile.MatchString(word) {
		return nil
	}
	name := strings.TrimPrefix(word[strings.LastIndex(script.Hole+word, script.Hole):], p.site.Project)
	dirs := []string{p.site.Project}
	for _, s := range p.scripts() {
		dirs = append(dirs, filepath.Dir(s.path))
	}
	for _, dir := range dirs {
		if items := listItem.FindAllString(doc.Text([]byte(p.text(filepath.Join(dir, name)))), 3); items != nil {
			return items
		}
	}
	return nil
}

var pathLike = regexp.MustCompile(`^[\w.*/@-]+$`)

// pathsFor lists paths that a word may be a test for.
func (p *parsedHook) pathsFor(word string) []string {
	path := strings.ReplaceAll(strings.TrimLeft(strings.TrimPrefix(word, "*/"), "/"), "*", "sample")
	switch {
	case !pathLike.MatchString(word) || !filepath.IsLocal(path) || p.event.Moment == hooks.AfterTool && strings.Contains(path, ".git"):
		return nil
	case word[0] == '/' && !p.acts() && p.guards(): // only a hook that just decides is given a path outside the project
		return []string{p.pathsFor(path)[0], "/" + strings.TrimPrefix(p.pathsFor(path)[0], "src/")}
	case !strings.Contains(path[1:], ".") && path[0] == '.' && !strings.Contains(path, "/"):
		return []string{"src/sample" + path, "src/" + path}
	case filepath.Ext(path) == "" && path == strings.ToLower(path) || strings.HasSuffix(path, "/"):
		return []string{filepath.Join(path, "sample.txt")}
	case !strings.Contains(path, "/"):
		return []string{"src/" + path} // where it is not taken for the project's own configuration
	}
	return []string{path}
}

var (
	regexpSyntax = regexp.MustCompile(`[\\^$|\[(+]|\.\*`)
	// dialects are what Go lacks: JavaScript's slashes, and looking around.
	dialects = regexp.MustCompile(`^/(.*[\\^$|\[(+].*|.* .*)/[gimsu]*$|^/(.+)/[gimsu]+$|\(\?<?[=!][^)]*\)`)
)

// examples lists texts that a regular expression matches, with * for any text. Anything else stands for itself.
func examples(pattern string) []string {
	plain := strings.NewReplacer(`\<`, "", `\>`, "").Replace(dialects.ReplaceAllString(pattern, "$1$2"))
	if strings.Contains(plain, `\|`) && !strings.ContainsAny(plain, "()") {
		plain = strings.ReplaceAll(plain, `\|`, "|") // grep's spelling
	}
	if re, err := syntax.Parse(plain, syntax.Perl); err == nil && regexpSyntax.MatchString(plain) && !strings.HasSuffix(plain, "()") {
		return spell(re)
	}
	return []string{plain}
}

func spell(re *syntax.Regexp) (all []string) {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return []string{strings.ToLower(string(re.Rune))}
		}
		return []string{string(re.Rune)}
	case syntax.OpCharClass:
		return []string{cmp.Or(regexp.MustCompile(re.String()).FindString("aA1 /"), string(re.Rune[:min(1, len(re.Rune))]))}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"."}
	case syntax.OpStar, syntax.OpQuest:
		return []string{map[string]string{".": "*", " ": " "}[spell(re.Sub[0])[0]]}
	case syntax.OpRepeat:
		return []string{strings.Repeat(spell(re.Sub[0])[0], re.Min)}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			all = append(all, spell(sub)...)
		}
		return all
	default:
		return spellSequence(re.Sub)
	}
}

// spellSequence has one part at a time depart from its first choice.
func spellSequence(parts []*syntax.Regexp) []string {
	all := []string{""}
	for _, sub := range parts {
		choices, head := spell(sub), all[0]
		for i := range all {
			all[i] += choices[0]
		}
		for _, choice := range choices[1:] {
			if nameInMatcher.MatchString(choice) {
				all = append(all, head+choice)
			}
		}
	}
	return all
}
