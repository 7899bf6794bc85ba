package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// callFlags are the flags that describe a sample tool call.
type callFlags struct {
	shell, path, content, input string
}

func (c *callFlags) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&c.shell, "shell", "", "the call is this shell `command`")
	flags.StringVar(&c.path, "path", "", "the call is on this `file`; a write, unless TOOL says otherwise")
	flags.StringVar(&c.content, "content", "", "the `text` that the call writes")
	flags.StringVar(&c.input, "input", "", "the call's input, as a `JSON` object")
	cmd.MarkFlagsMutuallyExclusive("shell", "path")
}

// action is the call. It is empty if neither a tool nor a flag describes one.
func (c callFlags) action(agent hooks.Agent, project, toolName string) (hooks.Action, error) {
	input, err := objectFlag("input", c.input, `{"command": "ls"}`)
	if err != nil {
		return hooks.Action{}, err
	}
	tool, known := agent.Profile().Tool(toolName)
	if slip := doc.Closest(toolName, agent.Profile().ToolNames()); toolName != "" && !known && slip != "" {
		tell("%s has no tool %s; did you mean %s?", agent.Profile().Name, toolName, slip)
	}
	action := c.neutral(tool.Kind)
	switch {
	case toolName == "" && input == nil:
		return action, nil
	case toolName == "" && action.Forms() == 0 && input.Get("command") == nil:
		return action, errors.New("--input needs the tool's name too, as in `hooklab fire PreToolUse Write --input …`")
	case toolName == "" && action.Forms() == 0:
		action.Shell = input.Get("command").Str()
	case input != nil && c.shell+c.path == "":
		return hooks.Action{Tool: toolName, Input: input}, nil
	}
	call := agent.Call(action.In(project))
	if tool.Kind == hooks.PatchTool {
		call.Input = doc.Object(tool.Content, action.AsPatch())
	}
	return hooks.Action{Tool: cmp.Or(toolName, call.Tool), Input: call.Input.Merge(input)}, nil
}

// neutral makes a call for a kind of tool from the flags, with sample values for the rest.
func (c callFlags) neutral(kind hooks.ToolKind) hooks.Action {
	path, content := cmp.Or(c.path, "sample.txt"), cmp.Or(c.content, "sample\n")
	switch {
	case c.shell != "" || kind == hooks.ShellTool:
		return hooks.Action{Shell: cmp.Or(c.shell, "git status")}
	case kind == hooks.ReadTool:
		return hooks.Action{Read: path}
	case kind == hooks.DeleteTool:
		return hooks.Action{Delete: path}
	case kind == hooks.EditTool:
		return hooks.Action{Edit: &hooks.Edit{Path: path, Old: "old text", New: content}}
	case c.path != "" || kind == hooks.WriteTool || kind == hooks.PatchTool:
		return hooks.Action{Write: &hooks.Write{Path: path, Content: content}}
	}
	return hooks.Action{}
}

// objectFlag parses a flag that holds a JSON object. It is nil if the flag is not set.
func objectFlag(name, text, example string) (object *doc.Node, err error) {
	if text != "" {
		if object, err = doc.ParseJSON([]byte(text), doc.Lenient); err != nil || !object.Is(doc.Map) {
			return nil, fmt.Errorf("--%s should be a JSON object, such as '%s': %w", name, example, cmp.Or(err, errors.New("it is not an object")))
		}
	}
	return object, nil
}

// callArguments are the tool's name and the flags that action reads as this call.
func callArguments(agent hooks.Agent, action hooks.Action) []string {
	if action.Forms() == 0 {
		return nil
	} else if action.Shell != "" {
		return []string{"--shell", action.Shell}
	}
	placed := action.In("{{project}}")
	call := agent.Call(placed)
	words, input := []string{call.Tool}, call.Input
	if path := action.Path(); path != "" {
		words = append(words, "--path", path)
		for _, field := range call.Input.Fields() {
			if field.Value.Str() == placed.Path() {
				input = input.Without(field.Key)
			}
		}
	}
	if len(input.Fields()) > 0 {
		words = append(words, "--input", input.JSON())
	}
	return words
}
