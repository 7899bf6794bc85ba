package doctor

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
)

// guesses are keys that people expect and no agent sends, with the real ones that they stand for.
var guesses = map[string][]string{
	"path": {"file_path"}, "file": {"file_path"}, "filename": {"file_path"}, "targetfile": {"file_path"}, "cmd": {"command"}, "script": {"command"},
	"userprompt": {"prompt"}, "message": {"prompt"}, "text": {"prompt", "content"}, "contents": {"content"},
	"toolresult": {"tool_response", "tool_output"}, "tooloutput": {"tool_response"}, "toolresponse": {"tool_output"},
	"newstring": {"new_str"}, "oldstring": {"old_str"}, "newstr": {"new_string"}, "oldstr": {"old_string"},
	"filepath": {"path"}, "content": {"file_text"},
	"stophookactive": {"loop_count"}, "loopcount": {"stop_hook_active"},
}

// guessed is what a key may stand for, among them the agent's own keys for the parts of a call.
func (p *parsedHook) guessed(key string) []string {
	switch key = bare(key); key {
	case "input", "params", "parameters", "arguments", "args", "toolargs", "toolinput":
		return []string{p.profile.Keys.Input}
	case "tool", "name", "toolname":
		return []string{p.profile.Keys.Tool}
	case "event", "eventname", "hookevent", "hookeventname":
		return []string{p.profile.Keys.Event}
	}
	return guesses[key]
}

// payload is a sample of the hook's input, with the keys of every tool that it fires for.
func (p *parsedHook) payload() *doc.Node {
	matched := p.matched()
	return p.sample(p.event.Name, slices.DeleteFunc(p.calls(), func(call hooks.Call) bool { return !slices.Contains(matched, call.Tool) }))
}

// jqPath is the start of a jq filter.
var jqPath = regexp.MustCompile(`^\.(\w+)(?:\.(\w+))?`)

// wrongField finds a key that stands for a real one, in a hook that never names the way to the real one.
func wrongField(p *parsedHook) {
	if !p.readsStdin() || p.opaque {
		return
	}
	payload := p.payload()
	for s, word := range each(p, words) {
		path := []string{word.Name}
		if parts := jqPath.FindStringSubmatch(word.Name); parts != nil {
			path = slices.DeleteFunc(parts[1:], func(key string) bool { return key == "" })
		} else if s.Language == script.Shell || !strings.HasSuffix(s.Text[:word.Start], "[") && !strings.HasSuffix(s.Text[:word.Start], "get(") {
			continue
		}
		if p.pathOfPatch(s, word.Start, path) {
			return
		}
		meant := p.meantField(payload, path)
		inInput := len(path) > 1 && slices.Contains(p.guessed(path[0]), p.profile.Keys.Input) || path[0] == p.profile.Keys.Input
		shortened := p.lacksShortKey(path, meant)
		sure := meant != nil && (inInput || len(path) == 1 && (shortened || bare(path[0]) == bare(meant[len(meant)-1])))
		onlyWay := sure && len(path) > len(meant) && strings.Count(s.Text, "."+meant[0]) == 1
		if sure && payload.Get(path...) == nil && (onlyWay || shortened || slices.ContainsFunc(meant, func(key string) bool { return !p.names(key) })) {
			p.report(s, word.Start, Warning, "%s sends no %s to this %s hook, so the value is always missing.", p.profile.Name, strings.Join(path, "."), p.event.Name).
				fix("Read " + strings.Join(meant, ".") + ".")
		}
	}
}

// pathOfPatch reports a read of file_path in a hook that sees files change only by patch, and never reads the patch.
func (p *parsedHook) pathOfPatch(s *source, at int, path []string) bool {
	key := path[len(path)-1]
	for _, name := range p.matched() {
		tool, _ := p.profile.Tool(name)
		if tool.Kind != hooks.PatchTool || key != "file_path" || p.profile.Has(hooks.WriteTool) || p.names(tool.Content) {
			continue
		}
		p.report(s, at, Warning, "%s changes files by patch, and sends no %s, so the value is always missing.", p.profile.Name, key).
			fix("Read the paths from the lines such as *** Update File: in " + p.profile.Keys.Input + "." + tool.Content + ".")
		return true
	}
	return false
}

// statusRead is a read of a command's exit status from a tool's result.
var statusRead = regexp.MustCompile(`(?i)(response|result|output)\W{0,12}(get\W+)?["'.](exit|return)_?(code|status)`)

// wrongEvent finds a hook that looks for a failure on an event that follows only success.
func wrongEvent(p *parsedHook) {
	failed := p.profile.EventsOn(hooks.CallFailed, hooks.Call{})
	if p.event.On != hooks.CallSucceeded || failed == nil || !p.matches(statusRead) || statusRead.MatchString(p.payload().JSON()) || p.adapts() {
		return
	}
	severity := severityIf(p.acts(), Note, Warning) // the status may be only a part of what it records
	p.reportAt(nil, severity, "It reads the command's exit status, but %s follows only calls that succeed, and sends none.", p.event.Name).
		fix("To hear of failures, move the hook to " + failed[0].Name + ".")
}

func keysOf(object *doc.Node) (keys []string) {
	for _, m := range object.Fields() {
		keys = append(keys, m.Key)
	}
	return keys
}

// meantField finds the real field that a wrong path stands for: the same key at another depth, a slip or a common guess.
func (p *parsedHook) meantField(payload *doc.Node, path []string) []string {
	keys, input := []string{path[0]}, p.profile.Keys.Input
	if len(path) > 1 {
		if keys = []string{path[1]}; path[0] != input {
			keys = append(keys, path[0])
		}
	}
	for _, key := range keys {
		for _, name := range append([]string{key}, p.guessed(key)...) {
			if found := slipFor(name, keysOf(payload.Get(input))); found != "" {
				return []string{input, found}
			} else if found := slipFor(name, keysOf(payload)); found != "" && (path[0] != input || payload.Get(input) == nil) {
				return []string{found}
			}
		}
	}
	return nil
}
