package claude

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
)

var notInNames = regexp.MustCompile(`[^\w-]`)

// mcpName is the name by which hooks and the model know a server's tool.
func mcpName(server, tool string) string {
	return notInNames.ReplaceAllString(fmt.Sprintf(profile.MCPFormat, server, tool), "_")
}

// serverOf finds the server that an mcpName begins with.
func (c *conversation) serverOf(name string) (hooks.Server, bool) {
	for _, server := range c.settings.Servers {
		if strings.HasPrefix(name, mcpName(server.Name, "")) {
			return server, true
		}
	}
	return hooks.Server{}, false
}

// ownName is a server's name for the tool with an mcpName, or "" if it offers none.
func (c *conversation) ownName(ctx context.Context, server hooks.Server, name string) (string, error) {
	offered, err := c.servers.Tools(ctx, server)
	for _, tool := range offered {
		if mcpName(server.Name, tool) == name {
			return tool, nil
		}
	}
	return "", err
}

// resolveServer fills in ${NAME} and ${NAME:-default}. The project's variable is set only after that.
func resolveServer(host *hooks.Host, server hooks.Server) (hooks.Server, error) {
	fill := tools.Placeholders(func(written string) (string, bool) {
		name, fallback, hasDefault := strings.Cut(written, ":-")
		if value, set := host.Env().Lookup(name); set {
			return value, true
		}
		return fallback, hasDefault
	})
	server = server.RewriteCommand(fill).RewriteEnv(fill)
	server.Env[profile.ProjectVar] = cmp.Or(server.Env[profile.ProjectVar], host.Dir())
	return server, nil
}

func (c *conversation) callServer(ctx context.Context, server hooks.Server, call hooks.Call) result {
	tool, _ := c.ownName(ctx, server, call.Tool) // the call was valid, so there is one
	answer, err := c.servers.Call(ctx, server, tool, call.Input)
	if err != nil {
		return failure(err.Error())
	}
	response := mcpResponse(server.Name, answer)
	return result{told: cmp.Or(shown(call, response, ""), "("+call.Tool+" completed with no output)"), response: response}
}

// mcpResponse is tool_response for a server's result. Structured content takes the place of its text blocks.
func mcpResponse(server string, answer tools.Result) *doc.Node {
	structured := answer.Get("structuredContent")
	var blocks []*doc.Node
	for _, block := range answer.Get("content").Elements() {
		if structured == nil || block.Get("type").Str() != "text" {
			blocks = append(blocks, responseBlock(server, block))
		}
	}
	switch {
	case structured == nil:
		return doc.Array(blocks...)
	case blocks == nil:
		return &doc.Node{Kind: doc.String, Text: structured.JSON()}
	}
	return doc.Array(append(blocks, textBlock(structured.JSON()))...)
}

func responseBlock(server string, block *doc.Node) *doc.Node {
	field := func(keys ...string) string { return block.Get(keys...).Str() }
	switch field("type") {
	case "text":
		return textBlock(field("text"))
	case "image":
		source := doc.Object("type", "base64", "media_type", field("mimeType"), "data", field("data"))
		return doc.Object("type", "image", "source", source)
	case "resource":
		return textBlock(fmt.Sprintf("[Resource from %s at %s] %s", server, field("resource", "uri"), field("resource", "text")))
	case "resource_link":
		text := fmt.Sprintf("[Resource link: %s] %s", field("name"), field("uri"))
		if about := field("description"); about != "" {
			text += " (" + about + ")"
		}
		return textBlock(text)
	}
	return block
}
