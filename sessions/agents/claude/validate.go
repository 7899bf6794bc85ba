package claude

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
)

// olderModel matches the models that must read a file before they may change it.
var olderModel = regexp.MustCompile(`^claude-(3|(sonnet|opus|haiku)-[34])`)

// validate gives the error that Claude Code returns before any hook runs, or "".
func (c *conversation) validate(ctx context.Context, out *hooks.Outcome, call hooks.Call) string {
	if _, known := profile.Tool(call.Tool); !known {
		if server, name, ok := c.serverOf(call.Tool); ok {
			offered, err := c.servers.Tools(ctx, server)
			if slices.Contains(offered, name) {
				return ""
			} else if err != nil {
				out.Note = err.Error()
			}
		}
		return "Error: No such tool available: " + call.Tool
	}
	if missing := missingField(call); missing != "" {
		return missing
	}
	if call.Tool != "Write" && call.Tool != "Edit" {
		return ""
	}
	path := call.Input.Get("file_path").Str()
	before, err := tools.Read(path)
	if err == nil && !c.read[path] && olderModel.MatchString(c.model()) {
		return "File has not been read yet. Read it first before writing to it."
	}
	if call.Tool == "Edit" {
		_, invalid := c.edited(call.Input, before, err)
		return invalid
	}
	return ""
}

func missingField(call hooks.Call) string {
	tool, _ := profile.Tool(call.Tool)
	var issues []string
	for _, key := range tool.Required {
		if value := call.Input.Get(key); value == nil {
			issues = append(issues, "The required parameter `"+key+"` is missing")
		} else if !value.Is(doc.String) {
			issues = append(issues, "The parameter `"+key+"` type is expected as `string`")
		}
	}
	if issues == nil {
		return ""
	}
	return fmt.Sprintf("InputValidationError: %s failed due to the following issue:\n%s", call.Tool, strings.Join(issues, "\n"))
}

// edited is a file's text after an Edit, or why the Edit cannot apply.
func (c *conversation) edited(input *doc.Node, before string, readErr error) (after, invalid string) {
	old, replacement := input.Get("old_string").Str(), input.Get("new_string").Str()
	switch {
	case old == replacement:
		return "", "No changes to make: old_string and new_string are exactly the same."
	case old == "" && strings.TrimSpace(before) == "":
		return replacement, ""
	case old == "":
		return "", "Cannot create new file - file already exists."
	case readErr != nil:
		return "", c.unreadable(readErr)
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
			"To replace only one occurrence, please provide more context to uniquely identify the instance.\nString: %s", mismatch.Count, old)
	}
}

func (c *conversation) unreadable(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "File does not exist. Note: your current working directory is " + c.cwd + "."
	}
	return err.Error()
}

// serverOf splits a name of the form mcp__server__tool.
func (c *conversation) serverOf(tool string) (server hooks.Server, name string, ok bool) {
	for _, server := range c.settings.Servers {
		if name, ok := strings.CutPrefix(tool, fmt.Sprintf(profile.MCPFormat, server.Name, "")); ok {
			return server, name, true
		}
	}
	return server, "", false
}
