package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const skillTool = "Skill"

// builtInSkills come with the program.
var builtInSkills = strings.Fields(`batch claude-api code-review debug fewer-permission-prompts init keybindings-help loop review run
	schedule security-review simplify update-config verify`)

// skills is the state of the hooks in skills' front matter.
type skills struct {
	used  map[string]bool // by inSession
	spent map[string]bool // the hooks with once that have had their run
}

// inSession is a key that lapses when /clear starts another session.
func (s *session) inSession(parts ...any) string { return fmt.Sprintln(s.ID, parts) }

// findSkill resolves a name: a skill's folder's, the one in its front matter, or either without its plugin's.
func (s *session) findSkill(name string) (hooks.Skill, bool) {
	for _, named := range []func(hooks.Skill) bool{
		func(k hooks.Skill) bool { return k.Name == name },
		func(k hooks.Skill) bool { return k.Alias == name },
		func(k hooks.Skill) bool { return k.Scope == pluginScope && strings.HasSuffix(k.Alias, ":"+name) },
	} {
		if i := slices.IndexFunc(s.Config.Skills, named); i >= 0 {
			return s.Config.Skills[i], true
		}
	}
	return hooks.Skill{}, false
}

// useSkill starts a skill's hooks.
func (s *session) useSkill(name string) {
	skill, found := s.findSkill(name)
	for _, hook := range s.Config.Hooks {
		if found && hook.Skill == skill.Name {
			s.skills.used[s.inSession(hook.Skill)] = true
			delete(s.skills.spent, s.inSession(hook.Place, hook.Command))
		}
	}
}

// slashCommand splits a prompt such as "/review the diff". The name of any other prompt is "".
func slashCommand(prompt string) (name, args string) {
	if words := strings.Fields(prompt); strings.HasPrefix(prompt, "/") {
		return words[0][1:], strings.TrimSpace(prompt[len(words[0]):])
	}
	return "", ""
}

// expansion has the keys of UserPromptExpansion, the event of a prompt that calls a skill.
func (s *session) expansion(prompt string) *doc.Node {
	name, args := slashCommand(prompt)
	skill, _ := s.findSkill(name)
	source := map[string]string{"user": "userSettings", pluginScope: "plugin"}[skill.Scope]
	return doc.Object("expansion_type", "slash_command", "command_name", cmp.Or(skill.Name, name, "review"), "command_args", args,
		"command_source", cmp.Or(source, "projectSettings"), "prompt", prompt)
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
	case run.Skill != "" && o.Name == sessionEnd:
		return "It belongs to the skill " + run.Skill + ", and a skill's hooks are gone by the time the session ends."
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

// skillSettings is the front matter of the skill that a call asks for, or nil.
func (s *session) skillSettings(call hooks.Call) *doc.Node {
	skill, found := s.findSkill(skillName(call))
	if !found {
		return nil
	}
	text, _ := readMarkdown(s.Site, workspace.Abs(s.Site.Project, skill.File))
	root, _ := parseFrontMatter(text) // the program goes on without front matter that does not parse
	return root
}

// skillError is why the model cannot use a skill, or "".
func (s *session) skillError(call hooks.Call) string {
	name := skillName(call)
	if _, found := s.findSkill(name); !found && !slices.Contains(builtInSkills, name) {
		return "Unknown skill: " + name
	}
	if flag := s.skillSettings(call).Get("disable-model-invocation"); flag == nil || flag.Text != "true" {
		return ""
	}
	return fmt.Sprintf("Skill %s cannot be used with Skill tool due to disable-model-invocation. Ask the user to run /%[1]s "+
		"themselves — it cannot be invoked via the Skill tool. Do not replicate this skill's workflow by other means — "+
		"it is reserved for explicit user invocation.", name)
}

// skillApproval is what the model is told if nobody approves its use of a skill.
// One that brings no hooks and approves no tools needs no approval.
func (s *session) skillApproval(allowed []string, call hooks.Call) string {
	name, settings := skillName(call), s.skillSettings(call)
	tools := settings.Get("allowed-tools")
	plain := len(settings.Get("hooks").Fields()) == 0 && tools.Str() == "" && len(tools.Elements()) == 0
	if plain || slices.ContainsFunc(allowed, func(text string) bool { return parseRule(text).covers(call) }) {
		return ""
	}
	return fmt.Sprintf("Execute skill: %s. The user can add the allow rule Skill(%[1]s) to .claude/settings.local.json "+
		"to let it run without asking.", name)
}
