package claude

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Use implements hooks.Conversation.
func (c *conversation) Use(ctx context.Context, call hooks.Call) (out hooks.Outcome) {
	tidied := c.receive(call)
	defer func() { c.respelt = false }()
	c.attempt(ctx, &out, tidied, func(permitted hooks.Call) result {
		spelt := permitted.Input.Get("file_path").Str()
		if spelt == tidied.Input.Get("file_path").Str() {
			spelt = call.Input.Get("file_path").Str()
		}
		return c.run(ctx, &out, permitted, spelt)
	})
	return out
}

// attempt takes one call through validation, hooks and permissions, and runs it if they all agree.
func (c *conversation) attempt(ctx context.Context, out *hooks.Outcome, call hooks.Call, run func(hooks.Call) result) {
	c.calls++
	c.stopBlocks = 0
	c.settings = load(c.host.Site, c.host.Dir())
	if invalid := c.validate(ctx, out, call); invalid != "" {
		out.IsError, out.Told = true, "<tool_use_error>"+invalid+"</tool_use_error>"
		out.Note = strings.TrimSpace("The call is invalid, so no tool hook sees it. " + out.Note)
	} else if permitted, ok := c.permit(ctx, out, call); ok {
		c.finish(ctx, out, permitted, run)
	}
	c.closeCall(out, call)
	if out.Ended == "" {
		c.raise(ctx, out, postToolBatch, hooks.Call{}, "tool_calls", doc.Array(
			doc.Object("tool_name", call.Tool, "tool_input", call.Input, "tool_use_id", c.toolUseID(), "tool_response", out.Told)))
	}
	if out.Ended == "" {
		c.collect(out)
	} else {
		c.holdBack(out)
	}
}

func (c *conversation) finish(ctx context.Context, out *hooks.Outcome, call hooks.Call, run func(hooks.Call) result) {
	began, wasIn := time.Now(), c.cwd
	r := run(call)
	took := time.Since(began).Milliseconds()
	out.Ran, out.Told, out.IsError = &call, r.told, r.failed
	if r.movedTo != "" && r.movedTo != wasIn {
		c.raise(ctx, out, cwdChanged, hooks.Call{}, "old_cwd", wasIn, "new_cwd", r.movedTo)
	}
	if r.failed {
		c.raise(ctx, out, postToolFailure, call, "error", r.told, "duration_ms", took)
		return
	}
	v := c.raise(ctx, out, postToolUse, call, "tool_response", r.response, "duration_ms", took)
	if v.output != nil {
		out.Told = shown(call, v.output, r.told)
	}
	if now, err := c.host.Site.Files.Read(r.wrote); r.wrote != "" && err == nil && now != r.content {
		out.Context = append(out.Context, fmt.Sprintf("%s hook additional context: PostToolUse hook modified %s after your edit (likely a formatter). "+
			"Your next Edit will not fail with a stale-file error, but if its old_string targets a region the hook reformatted, Read the file first.",
			label(postToolUse, call.Tool), r.wrote))
	}
}

// shown is what the model reads of a replaced output. One of the wrong shape is ignored.
func shown(call hooks.Call, output *doc.Node, original string) string {
	switch {
	case call.Tool == "Bash" && output.Get("stdout").Is(doc.String) && output.Get("stderr").Is(doc.String) && output.Get("interrupted").Is(doc.Bool):
		return strings.TrimSpace(output.Get("stdout").Str() + "\n" + output.Get("stderr").Str())
	case strings.HasPrefix(call.Tool, "mcp__") && output.Is(doc.String):
		return output.Text
	case strings.HasPrefix(call.Tool, "mcp__"):
		var texts []string
		for _, block := range output.Elements() {
			texts = append(texts, block.Get("text").Str())
		}
		return strings.Join(texts, "\n")
	}
	return original
}

var trailingSpace = regexp.MustCompile(`(?m)[ \t]+(\r?)$`)

// receive tidies the model's call, and notes whether its path needed that.
func (c *conversation) receive(call hooks.Call) hooks.Call {
	tidied := c.tidy(call)
	c.respelt = tidied.Input.Get("file_path").Str() != call.Input.Get("file_path").Str()
	return tidied
}

// tidy does what Claude Code does to an input before any hook sees it.
func (c *conversation) tidy(call hooks.Call) hooks.Call {
	call.Tool = currentName(call.Tool)
	tool, _ := profile.Tool(call.Tool)
	if command, ok := strings.CutPrefix(call.Input.Get(tool.Command).Str(), "cd "+c.cwd+" && "); ok {
		call.Input = call.Input.With(tool.Command, command)
	}
	path := call.Input.Get(tool.Path)
	if !path.Is(doc.String) {
		return call
	}
	name := path.Text
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = filepath.Join(c.host.Site.Home, rest)
	}
	call.Input = call.Input.With(tool.Path, workspace.Abs(c.cwd, name))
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
