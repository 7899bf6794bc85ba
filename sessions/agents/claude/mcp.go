package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
)

var notInNames = regexp.MustCompile(`[^\w-]`)

// ResolveServer fills in ${NAME} and ${NAME:-default}. The project's variable is set only after that.
func (s *session) ResolveServer(server hooks.Server) (hooks.Server, error) {
	fill := tools.Placeholders(func(written string) (string, bool) {
		name, fallback, hasDefault := strings.Cut(written, ":-")
		if value, set := s.Env.Lookup(name); set {
			return value, true
		}
		return fallback, hasDefault
	})
	server = server.RewriteCommand(fill).RewriteEnv(fill)
	server.Env[profile.ProjectVar] = cmp.Or(server.Env[profile.ProjectVar], s.Dir)
	return server, nil
}

// mcpResponse is tool_response for a server's result. Structured content takes the place of its text blocks.
func mcpResponse(server string, answer *doc.Node) *doc.Node {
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

func (s *settings) loadServers(dir string) {
	user := stateFile(s.site)
	local := user.Place
	local.Scope = "local"
	s.AddServers(local, hooks.RecordOf(s.site, user.Root.Get("projects"), dir).Get("mcpServers"))
	project := s.Open(s.site, hooks.Source{
		Scope: "project", Path: filepath.Join(dir, ".mcp.json"), Format: settingsFormat, Basis: hooks.Documented,
	})
	servers := project.Root.Get("mcpServers")
	for _, file := range s.layers {
		for _, name := range file.Root.Get("disabledMcpjsonServers").Strings() {
			servers = servers.Without(name)
		}
	}
	s.AddServers(project.Place, servers)
	s.AddServers(user.Place, user.Root.Get("mcpServers"))
}
