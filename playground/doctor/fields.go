package doctor

import (
	"cmp"
	"slices"
	"strings"

	"hooklab/sessions/agents"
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

// reads reports whether the hook reads a field, or something in it.
func (p *parsedHook) reads(path ...string) bool {
	for _, field := range each(p, fields) {
		if len(field.Path) >= len(path) && slices.Equal(field.Path[:len(path)], path) {
			return true
		}
	}
	return false
}

func wrongField(p *parsedHook) {
	if !p.reads() {
		return
	}
	payload := p.payload()
	var seen []string
	for s, field := range each(p, fields) {
		written := strings.Join(field.Path, ".")
		longer := slices.ContainsFunc(s.Fields, func(f script.Field) bool {
			return f.Group == field.Group && strings.HasPrefix(strings.Join(f.Path, "."), written+".")
		})
		if longer || slices.Contains(seen, written) || p.sends(payload, field.Path) {
			continue
		}
		seen = append(seen, written)
		meant := p.meantField(payload, field.Path)
		hasFallback := slices.ContainsFunc(s.Fields, func(f script.Field) bool {
			return f.Group == field.Group && len(f.Path) >= len(field.Path) && payload.Get(f.Path...) != nil && meant == nil
		})
		severity, fix := Warning, "Its keys are "+strings.Join(keysOf(payload), ", ")+"."
		switch {
		case hasFallback || meant != nil && p.reads(meant...):
			continue
		case meant != nil:
			fix = "Read " + strings.Join(meant, ".") + "."
		case field.Path[0] == p.profile.Keys.Input && payload.Get(p.profile.Keys.Input) != nil:
			// Tools have optional keys, so only one that belongs to some other tool is surely wrong.
			if !p.keyOfOtherTool(field.Path[1]) {
				continue
			}
			fix = "The matched tools send " + strings.Join(keysOf(payload.Get(p.profile.Keys.Input)), ", ") + "."
			if p.readsAny(payload) {
				continue
			}
		case p.reads(p.profile.Keys.Event) || payload.Members[len(payload.Members)-1].Key == p.profile.Keys.Event:
			continue // it serves other events too, or this event's own keys are not known
		case !sentBy(field.Path[0], p.agent) && (!sentBy(field.Path[0], agents.All...) || p.readsAny(payload)):
			severity = Note
		}
		p.report(s, field.Start, severity, "%s sends no %s to this %s hook, so the value is always missing.", p.profile.Name, written, p.event.Name).fix(fix)
	}
}

// sends reports whether a path may be in the payload. Only its top and a tool's input are known well enough to say no.
func (p *parsedHook) sends(payload *doc.Node, path []string) bool {
	top := payload.Get(path[0])
	switch {
	case top == nil:
		return slices.Contains(p.facts.Fields, path[0])
	case len(path) == 1 || path[0] != p.profile.Keys.Input:
		return true
	}
	// Other tools, such as an MCP server's, may have any key.
	open := len(p.matched(hooks.OtherTool)) > 0 || len(p.matched()) == 0 || mcpHint.MatchString(p.hook.Matcher)
	return top.Get(path[1]) != nil || open && (path[1] == strings.ToLower(path[1]) || slipFor(path[1], keysOf(top)) == "")
}

func (p *parsedHook) readsAny(payload *doc.Node) bool {
	for _, field := range each(p, fields) {
		if len(field.Path) > 1 && payload.Get(field.Path[:2]...) != nil {
			return true
		}
	}
	return false
}

func (p *parsedHook) keyOfOtherTool(key string) bool {
	return slices.ContainsFunc(p.profile.Tools, func(t hooks.Tool) bool { return t.Kind != hooks.OtherTool && slices.Contains(t.Required, key) })
}

// sentBy reports whether a key is in the payload of a main event of any of some agents.
func sentBy(key string, senders ...hooks.Agent) bool {
	for _, agent := range senders {
		other := loadConfig(nowhere, agent)
		for _, moment := range []hooks.Moment{hooks.AtPrompt, hooks.AfterTool, hooks.AtStop} {
			payload := other.sample(other.profile.EventAt(moment).Name, other.calls())
			if cmp.Or(payload.Get(key), payload.Get(other.profile.Keys.Input, key)) != nil {
				return true
			}
		}
	}
	return false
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
