package claude

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const skillTool = "Skill"

// skills is the state of the hooks in skills' front matter.
type skills struct {
	used  map[string]bool // by inSession
	spent map[string]bool // the hooks with once that have had their run
}

// inSession is a key that lapses when /clear starts another session.
func (s *session) inSession(parts ...any) string { return fmt.Sprintln(s.ID, parts) }

// skillHooks are those of the skill with some name. A plugin's skill also answers to its name without the plugin's.
func (s *session) skillHooks(name string) []hooks.Hook {
	name = strings.TrimPrefix(strings.TrimSpace(name), "/")
	i := slices.IndexFunc(s.Config.Hooks, func(h hooks.Hook) bool { return name != "" && h.Skill == name })
	if i < 0 {
		i = slices.IndexFunc(s.Config.Hooks, func(h hooks.Hook) bool { return h.PluginID != "" && strings.HasSuffix(h.Skill, ":"+name) })
	}
	return slices.DeleteFunc(slices.Clone(s.Config.Hooks), func(h hooks.Hook) bool { return i < 0 || h.Skill != s.Config.Hooks[i].Skill })
}

// useSkill starts a skill's hooks.
func (s *session) useSkill(name string) {
	for _, hook := range s.skillHooks(name) {
		s.skills.used[s.inSession(hook.Skill)] = true
		delete(s.skills.spent, s.inSession(hook.Place, hook.Command))
	}
}

// useTyped starts the hooks of the skill that a prompt calls, if it is a slash command.
func (s *session) useTyped(prompt string) {
	if words := strings.Fields(prompt); strings.HasPrefix(prompt, "/") {
		s.useSkill(words[0])
	}
}

// spend removes a skill's hook that is to run once, if it has succeeded.
func (s *session) spend(run *hooks.Run) {
	if run.Skill != "" && run.Entry.Get("once").True() && run.Exit == 0 && !run.TimedOut {
		s.skills.spent[s.inSession(run.Place, run.Command)] = true
	}
}

// dormant says why a hook from front matter does not apply to an occurrence, or is "".
func (s *session) dormant(o hooks.Occurrence, run *hooks.Run) string {
	inSubagent := o.Payload.Get("agent_id") != nil && o.Name != subagentStart
	switch {
	case run.Skill != "" && !s.skills.used[s.inSession(run.Skill)]:
		return fmt.Sprintf("It belongs to the skill %s, and starts only once the model uses that or the user types /%[1]s.", run.Skill)
	case run.Skill != "" && s.skills.spent[s.inSession(run.Place, run.Command)]:
		return "It has once: true, and was removed after its first run that exited 0."
	case run.Skill != "" && inSubagent:
		return "It belongs to the skill " + run.Skill + ", and a skill's hooks do not reach into subagents."
	case run.Subagent == "":
	case !inSubagent || o.Payload.Get("agent_type").Str() != run.Subagent:
		return "It belongs to the subagent " + run.Subagent + ", and applies only inside that."
	case run.Scope == "project" && !Trusted(s.Site, s.Options):
		return "It is in the front matter of a project's subagent, and the user has not trusted this folder."
	}
	return ""
}

// skillName is the skill that a call of the Skill tool asks for.
func skillName(call hooks.Call) string {
	return strings.TrimPrefix(strings.TrimSpace(call.Input.Get("skill").Str()), "/")
}

// forUserOnly reports whether a skill with hooks is closed to the model.
func (s *session) forUserOnly(name string) bool {
	own := s.skillHooks(name)
	if len(own) == 0 {
		return false
	}
	text, _ := readMarkdown(s.Site, workspace.Abs(s.Site.Project, own[0].File))
	root, _ := parseFrontMatter(text) // it has loaded, so it parses
	flag := root.Get("disable-model-invocation")
	return flag != nil && flag.Text == "true"
}

// skillApproval is what the model is told if nobody approves its use of a skill. One with no hooks needs no approval.
func (s *session) skillApproval(allowed []string, call hooks.Call) string {
	name := skillName(call)
	if len(s.skillHooks(name)) == 0 || slices.ContainsFunc(allowed, func(text string) bool { return parseRule(text).covers(call) }) {
		return ""
	}
	return fmt.Sprintf("Execute skill: %s. The user can add the allow rule Skill(%[1]s) to .claude/settings.local.json "+
		"to let it run without asking.", name)
}
