package droid

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

const (
	executeTimeout = 90 * time.Second
	silentSuccess  = "Command completed successfully"
)

// result is what a tool gives back.
type result struct {
	told     string
	response string // for PostToolUse
	failed   bool
}

func success(text string) result { return result{told: text, response: text} }

func failure(format string, args ...any) result {
	return result{told: "Error: " + fmt.Sprintf(format, args...), failed: true}
}

func exited(output string, status int) string {
	return fmt.Sprintf("%s\n\n[Process exited with code %d]", output, status)
}

func (c *conversation) run(ctx context.Context, out *hooks.Outcome, call hooks.Call) result {
	tool, known := profile.Tool(call.Tool)
	for _, key := range tool.Required {
		if call.Input.Get(key) == nil {
			return failure("%s needs the parameter %s", call.Tool, key)
		}
	}
	path := workspace.Abs(c.host.Dir(), call.Input.Get("file_path").Str())
	switch call.Tool {
	case "Execute":
		return c.execute(ctx, call.Input)
	case "Read":
		return c.read(path, call.Input)
	case "Create":
		return c.create(path, call.Input.Get("content").Str())
	case "Edit":
		return c.edit(path, call.Input)
	case "ApplyPatch":
		return c.applyPatch(c.host.Dir(), call.Input.Get("input").Str())
	case "LS", "Glob", "Grep":
		return c.search(ctx, call)
	case "ToolSearch":
		return c.toolSearch(ctx, call.Input.Get("query").Str())
	}
	if known {
		out.Note = "hooklab raises the hooks for " + call.Tool + " but does not carry out the tool."
		return success("")
	}
	return c.callServer(ctx, call)
}

func (c *conversation) execute(ctx context.Context, input *doc.Node) result {
	ran, _ := tools.Command{
		Text: input.Get("command").Str(), Dir: c.host.Dir(), Env: c.env,
		Timeout: cmp.Or(time.Duration(input.Get("timeout").Float()*float64(time.Second)), executeTimeout),
	}.Run(ctx, c.host)
	if ran.Exit != 0 {
		return failure("%s", exited(strings.TrimSuffix(fmt.Sprintf("Command failed (exit code: %d)\n%s", ran.Exit, ran.Stdout), "\n"), ran.Exit))
	}
	return success(exited(cmp.Or(ran.Stdout, silentSuccess), 0))
}

func (c *conversation) read(path string, input *doc.Node) result {
	text, err := c.host.Site.Files.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return failure("Error reading file: ENOENT: no such file or directory, access '%s'", path)
	} else if err != nil {
		return failure("Error reading file: %v", err)
	}
	return success(strings.Join(tools.Window(text, int(input.Get("offset").Float()), int(input.Get("limit").Float())), "\n"))
}

func (c *conversation) search(ctx context.Context, call hooks.Call) result {
	in := call.Input
	dir := workspace.Abs(c.host.Dir(), cmp.Or(in.Get("directory_path").Str(), in.Get("folder").Str(), in.Get("path").Str()))
	var found []string
	switch call.Tool {
	case "LS":
		listing, _ := tools.Command{Text: "ls -la", Dir: dir, Env: c.env}.Run(ctx, c.host)
		return success(listing.Stdout)
	case "Glob":
		found = tools.Glob(c.host.Site.Files, dir, append(in.Get("patterns").Strings(), in.Get("patterns").Str())...)
		for _, pattern := range append(in.Get("excludePatterns").Strings(), in.Get("excludePatterns").Str()) {
			found = slices.DeleteFunc(found, func(rel string) bool { return tools.MatchPath(pattern, rel) })
		}
	default:
		expr := in.Get("pattern").Str()
		if in.Get("fixed_string").True() {
			expr = regexp.QuoteMeta(expr)
		}
		if in.Get("case_insensitive").True() {
			expr = "(?i)" + expr
		}
		all, err := tools.Grep(c.host.Site.Files, dir, expr)
		if err != nil {
			return failure("%v", err)
		}
		found = slices.DeleteFunc(all, func(rel string) bool { return !tools.MatchPath(cmp.Or(in.Get("glob_pattern").Str(), "*"), rel) })
	}
	if len(found) == 0 {
		return success("No matching files found")
	}
	return success("./" + strings.Join(found, "\n./"))
}

func (c *conversation) toolSearch(ctx context.Context, query string) result {
	var found []string
	for _, server := range c.config.Servers {
		offered, _ := c.servers.Tools(ctx, server)
		for _, tool := range offered {
			if name := fmt.Sprintf(profile.MCPFormat, server.Name, tool); strings.Contains(name, query) {
				found = append(found, name)
			}
		}
	}
	return success(fmt.Sprintf("Loaded %d tool(s) matching %q: %s. These are in your tool list now; call them directly.", len(found), query, strings.Join(found, ", ")))
}

func (c *conversation) callServer(ctx context.Context, call hooks.Call) result {
	name, tool, _ := strings.Cut(call.Tool, "___")
	server, ok := c.config.Server(name)
	if !ok {
		return failure("Unknown tool: %s", call.Tool)
	}
	answer, err := c.servers.Call(ctx, server, tool, call.Input)
	if err != nil {
		return failure("%v", err)
	}
	return success(answer.Text())
}

// resolveServer fills in ${NAME}, which Droid does only in a server's env.
func resolveServer(host *hooks.Host, server hooks.Server) (hooks.Server, error) {
	return server.RewriteEnv(tools.Placeholders(host.Env().Lookup)), nil
}
