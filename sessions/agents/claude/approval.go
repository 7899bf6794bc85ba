package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

var (
	// ownFiles and sensitiveFiles need approval to change, whatever a rule or a PreToolUse hook allows.
	ownFiles       = regexp.MustCompile(`(?i)^\.claude(/settings(\.local)?\.json|/(commands|agents|skills)/.*)?$`)
	sensitiveFiles = regexp.MustCompile(`(?i)(^|/)(\.(claude|git|vscode|idea|husky|cargo|yarn|mvn|devcontainer|config/git)(/|$)|` +
		`(\.(mcp\.json|claude\.json|gitconfig|gitmodules|bashrc|bash_profile|zshrc|zprofile|zshenv|profile|envrc|npmrc|yarnrc|yarnrc\.yml|` +
		`pnpmfile\.cjs|bazelrc|ripgreprc|pre-commit-config\.yaml)|bunfig\.toml|lefthook\.yml|pyrightconfig\.json)$)`)

	// freeTools never need approval.
	freeTools = []string{"Glob", "Grep", "Agent", "TodoWrite", "ToolSearch"}
)

func notGranted(what string) string {
	return "Claude requested permissions to " + what + ", but you haven't granted it yet."
}

// needsApproval gives what the model is told if nobody approves the call, or "" if nobody need.
func (s *session) needsApproval(call hooks.Call, hookDecides bool) string {
	action := profile.Action(call)
	path := workspace.Abs(s.Cwd, action.Path())
	asking, ruleTool := notGranted("use "+call.Tool), ""
	if action.Read != "" {
		asking, ruleTool = notGranted("read from "+path), "Read"
	} else if action.Path() != "" {
		asking, ruleTool = notGranted("write to "+path), "Edit"
	}
	asked := s.askRule(call)
	// A rule that asks about the whole tool speaks only if the tool needs no approval of its own.
	otherwise := ""
	if asked != "" {
		if !parseRule(asked).whole() {
			return asking
		}
		otherwise = notGranted("use " + call.Tool)
	}
	if s.mode() == bypass {
		return otherwise
	}
	for _, use := range s.filesOf(action) {
		rel, _ := filepath.Rel(s.Dir, use.path)
		if use.writes && ownFiles.MatchString(rel) {
			return notGranted("write to " + use.path)
		} else if use.writes && sensitiveFiles.MatchString(rel) && !strings.HasPrefix(rel, ".claude/worktrees/") {
			return fmt.Sprintf("Claude requested permissions to edit %s which is a sensitive file.", use.path)
		}
	}
	allowed := s.allowRules()
	_, inProject := workspace.Within(s.Dir, path)
	switch {
	case action.Writes() && s.mode() == plan && !hookDecides:
		return "Cannot write to " + path + " while in plan mode."
	case s.holdsForPlan(call) && !hookDecides:
		return "Cannot call " + call.Tool + " while in plan mode."
	case action.Writes() && s.accepts(path):
		return otherwise
	case action.Read != "" && inProject, slices.Contains(freeTools, call.Tool), fileRule(allowed, ruleTool, path, s.opens) != "":
		return otherwise
	case otherwise != "":
		return asking
	case hookDecides, namesWhole(allowed, call.Tool):
		return ""
	case call.Tool == skillTool:
		return s.skillApproval(allowed, call)
	case action.Shell != "":
		return s.shellApproval(allowed, action.Shell)
	}
	return asking
}

// shellApproval needs every part of a command to be allowed by a rule, or to only read within the project.
func (s *session) shellApproval(allowed []string, command string) string {
	line := readWrapped(command)
	switch {
	case opacityOf(command) == opaque:
		return "This command requires approval"
	case line.Opaque:
		return "A nested command in this command can't be checked before it runs"
	case unknownVariable(line):
		return "A variable in this command can't be checked before it runs"
	}
	var parts []string
	var told string
	for _, spelt := range line.Commands {
		words := unwrap(spelt, allowWrappers)
		if len(line.Assigns) == 0 && slices.ContainsFunc(allowed, func(text string) bool {
			r := parseRule(text)
			return r.tool == "Bash" && (r.fits(spelt) || r.fits(words))
		}) {
			continue
		}
		inner := unwrap(words, []string{"env"})
		for _, use := range s.operands(inner) {
			told = cmp.Or(told, s.fileApproval(inner[0], use))
		}
		edits := s.mode() == acceptEdits && slices.Contains(acceptedPrograms, words[0])
		if !edits && !onlyReads(unwrap(spelt, readOnlyWrappers)) || len(line.Assigns) > 0 {
			parts = append(parts, strings.Join(words, " "))
		}
	}
	for _, target := range line.Targets {
		if path := workspace.Abs(s.Cwd, target); fileRule(allowed, "Edit", path, s.opens) == "" {
			told = cmp.Or(told, s.fileApproval("", fileUse{path, true}))
		}
	}
	const several = "This Bash command contains multiple operations. The following "
	switch {
	case len(parts) > 1:
		return several + "parts require approval: " + strings.Join(parts, ", ")
	case told != "" || len(parts) == 0:
		return told
	case len(line.Commands) > 1:
		return several + "part requires approval: " + parts[0]
	}
	return "This command requires approval"
}

// fileApproval is what the model is told if a program's use of a file needs approval. With no program, it is a redirection's.
func (s *session) fileApproval(program string, use fileUse) string {
	by, dir := program+" in", s.Dir
	if program == "" {
		by = "Output redirection to"
	}
	switch _, inside := workspace.Within(dir, use.path); {
	case inside && use.writes && !s.accepts(use.path):
		return fmt.Sprintf("%s '%s' needs approval. The path is inside the working directories for this session ('%s'), "+
			"and Claude Code asks before a shell command creates, changes or removes files there.", by, use.path, dir)
	case inside:
		return ""
	case use.writes:
		return fmt.Sprintf("%s '%s' needs approval. The path is outside the working directories for this session ('%s'). "+
			"Allowing runs the command as written.", by, use.path, dir)
	}
	doing := map[string]string{"cat": "concatenate files from", "ls": "list files in", "cd": "change directories to"}
	return fmt.Sprintf("%s '%s' was blocked. For security, Claude Code may only %s the allowed working directories for this session: '%s'.",
		by, use.path, cmp.Or(doing[program], "read files from"), dir)
}

// Trusted reports whether the user has accepted the project's folder, as an interactive session makes them do.
func Trusted(site workspace.Site, options hooks.Options) bool {
	accepted := hooks.RecordOf(site, stateFile(site).Root.Get("projects"), site.Project).Get("hasTrustDialogAccepted")
	return options.Mode == hooks.Interactive || accepted.True()
}

// allowRules leaves out those that came with a project that is not trusted. Its hooks run either way.
func (s *session) allowRules() []string {
	allow := s.Config.Permissions.Allow
	own := slices.Concat(AllowedTools(s.Options), allow["user"], allow["managed"])
	if len(allow["project"])+len(allow["local"]) == 0 || Trusted(s.Site, s.Options) {
		return slices.Concat(own, allow["project"], allow["local"])
	}
	if s.Tracked(filepath.Join(s.Dir, ".claude/settings.local.json")) {
		return own
	}
	return append(own, allow["local"]...)
}
