package claude

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// olderModel matches the models that must read a file before they may change it.
var olderModel = regexp.MustCompile(`^claude-(3|(sonnet|opus|haiku)-[34])`)

// optionalKeys are all that a tool takes beside its required keys. A tool that is not here takes any.
var optionalKeys = map[string][]string{
	"Bash": {"timeout", "description", "run_in_background", "dangerouslyDisableSandbox"},
	"Read": {"offset", "limit", "pages"}, "Write": {}, "Edit": {"replace_all"},
}

// The built-in subagents that only look, and the tools that they lack.
var (
	lookOnly      = []string{"Explore", "Plan"}
	notForLooking = []string{"Agent", "Write", "Edit", "NotebookEdit"}
)

// Validate implements hooks.Rules.
func (s *session) Validate(call hooks.Call, out *hooks.Outcome) bool {
	invalid := s.whyInvalid(out, call)
	if invalid != "" {
		out.IsError, out.Told = true, "<tool_use_error>"+invalid+"</tool_use_error>"
		out.Note = strings.TrimSpace("The call is invalid, so no tool hook sees it. " + out.Note)
	}
	return invalid == ""
}

// whyInvalid gives the error that Claude Code returns before any hook runs, or "".
func (s *session) whyInvalid(out *hooks.Outcome, call hooks.Call) string {
	if offered, why := s.offers(out, call.Tool); !offered {
		return "Error: No such tool available: " + call.Tool + why
	}
	if issues := append(missingKeys(call), unexpectedKeys(call)...); len(issues) > 0 {
		return "InputValidationError: " + inputError(call, issues)
	}
	if rule, told := s.fileDenial(call); rule != "" {
		out.Denied, out.Note = true, "The permission rule "+rule+" denies it."
		return told
	}
	if call.Tool == skillTool {
		return s.skillError(call)
	}
	if call.Tool != "Write" && call.Tool != "Edit" {
		return ""
	}
	path := call.Input.Get("file_path").Str()
	before, err := s.Site.Files.Read(path)
	if err == nil && s.mustRead(call.Tool, path) {
		return "File has not been read yet. Read it first before writing to it."
	}
	if call.Tool == "Edit" {
		_, invalid := s.edited(call.Input, before, err)
		return invalid
	}
	return ""
}

// mustRead reports whether a file has to be read before a tool may change it.
func (s *session) mustRead(tool, path string) bool {
	switch file, known := s.knownFiles()[path]; {
	case known && !file.forgotten:
		return false
	case known && tool == "Write":
		return true
	}
	return olderModel.MatchString(s.model()) || s.askRule(profile.Call(hooks.Action{Read: path})) != ""
}

// offers reports whether the session has a tool, and if not what the program adds by way of a reason.
func (s *session) offers(out *hooks.Outcome, tool string) (offered bool, why string) {
	disabled := fmt.Sprintf(". %s is disabled for this session, in subagents as well as here.", tool)
	_, known := profile.Tool(tool)
	removed := namesWhole(s.Config.Permissions.Deny, tool)
	if !known && !removed {
		_, name, err := s.Served(tool)
		if err != nil {
			out.Note = err.Error()
		}
		return name != "", ""
	}
	instead := map[string]string{"Glob": "find files with `find`", "Grep": "search file contents with `grep`"}
	asked := slices.ContainsFunc(AllowedTools(s.Options), func(text string) bool { return instead[parseRule(text).tool] != "" })
	switch {
	case !known:
		return false, ""
	case removed:
		out.Note = "A deny rule names the whole tool, which takes it away from the model."
		return false, disabled
	case s.Subagent != nil && slices.Contains(lookOnly, s.Subagent.Type) && slices.Contains(notForLooking, tool):
		out.Note = "The " + s.Subagent.Type + " subagent is not given " + tool + "."
		return false, fmt.Sprintf(". %s is not among the tools available here. Continue with the tools you have.", tool)
	case instead[tool] != "" && !asked:
		out.Note = "Claude Code offers " + tool + " only when it is among the allowed tools."
		return false, fmt.Sprintf(". %s is not available in this session — %s via the Bash tool instead.", tool, instead[tool])
	case s.Options.Mode != hooks.Interactive &&
		slices.Contains([]string{"TodoWrite", "AskUserQuestion", "EnterPlanMode", "ExitPlanMode"}, tool):
		return false, disabled
	}
	return true, ""
}

func missingKeys(call hooks.Call) (issues []string) {
	tool, _ := profile.Tool(call.Tool)
	typeNames := map[doc.Kind]string{doc.Null: "null", doc.Bool: "boolean", doc.Number: "number", doc.List: "array", doc.Map: "object"}
	for _, key := range tool.Required() {
		if value := call.Input.Get(key); value == nil {
			issues = append(issues, "The required parameter `"+key+"` is missing")
		} else if !value.Is(doc.String) {
			issues = append(issues,
				"The parameter `"+key+"` type is expected as `string` but provided as `"+typeNames[value.Kind]+"`")
		}
	}
	return issues
}

func unexpectedKeys(call hooks.Call) (issues []string) {
	tool, _ := profile.Tool(call.Tool)
	optional, strict := optionalKeys[call.Tool]
	for _, m := range call.Input.Fields() {
		if strict && !slices.Contains(tool.Required(), m.Key) && !slices.Contains(optional, m.Key) {
			issues = append(issues, "An unexpected parameter `"+m.Key+"` was provided")
		}
	}
	return issues
}

func inputError(call hooks.Call, issues []string) string {
	return fmt.Sprintf("%s failed due to the following issue%s:\n%s", call.Tool, plural(len(issues)), strings.Join(issues, "\n"))
}

// edited is a file's text after an Edit, or why the Edit cannot apply.
func (s *session) edited(input *doc.Node, before string, readErr error) (after, invalid string) {
	old, replacement := input.Get("old_string").Str(), input.Get("new_string").Str()
	switch {
	case old == replacement:
		return "", "No changes to make: old_string and new_string are exactly the same."
	case old == "" && strings.TrimSpace(before) == "":
		return replacement, ""
	case old == "":
		return "", "Cannot create new file - file already exists."
	case readErr != nil:
		return "", s.unreadable(readErr)
	}
	if strings.Contains(before, "\r\n") && !strings.Contains(old, "\r") {
		old, replacement = strings.ReplaceAll(old, "\n", "\r\n"), strings.ReplaceAll(replacement, "\n", "\r\n")
	}
	after, err := tools.Replace(before, old, replacement, input.Get("replace_all").True())
	switch mismatch, _ := errors.AsType[tools.MatchError](err); {
	case err == nil:
		return after, ""
	case mismatch.Count == 0:
		return "", "String to replace not found in file.\nString: " + old
	default:
		return "", fmt.Sprintf("Found %d matches of the string to replace, but replace_all is false. To replace all occurrences, set replace_all to true. "+
			"To replace only one occurrence, please provide more context to uniquely identify the instance.\nString: %s",
			mismatch.Count, old)
	}
}

func (s *session) unreadable(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "File does not exist. Note: your current working directory is " + s.Cwd + "."
	}
	return err.Error()
}

var trailingSpace = regexp.MustCompile(`(?m)[ \t]+(\r?)$`)

// Receive implements hooks.Rules.
func (s *session) Receive(call hooks.Call) hooks.Call {
	call.Tool = currentName(call.Tool)
	tool, _ := profile.Tool(call.Tool)
	if command, ok := strings.CutPrefix(call.Input.Get(tool.Command).Str(), "cd "+s.Cwd+" && "); ok {
		call.Input = call.Input.With(tool.Command, command)
	}
	path := call.Input.Get(tool.Path)
	if !path.Is(doc.String) {
		return call
	}
	name := path.Text
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = filepath.Join(s.Site.Home, rest)
	}
	call.Input = call.Input.With(tool.Path, workspace.Abs(s.Cwd, name))
	markdown := slices.Contains([]string{".md", ".mdx"}, strings.ToLower(filepath.Ext(name)))
	for _, key := range []string{tool.Content, tool.New} {
		if text := call.Input.Get(key); text.Is(doc.String) && !markdown {
			call.Input = call.Input.With(key, trailingSpace.ReplaceAllString(text.Text, "$1"))
		}
	}
	if tool.Kind == hooks.EditTool && call.Input.Get("replace_all") == nil {
		call.Input = call.Input.With("replace_all", false)
	}
	return call
}
