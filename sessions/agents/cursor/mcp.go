package cursor

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"

	"github.com/joho/godotenv"
)

// resolveServer fills in Cursor's variables and reads a server's envFile. That env beats the file is assumed.
func resolveServer(host *hooks.Host, server hooks.Server) (hooks.Server, error) {
	known := map[string]string{
		"workspaceFolder": host.Dir(), "workspaceFolderBasename": filepath.Base(host.Dir()), "userHome": host.Site.Home,
		"pathSeparator": "/", "/": "/",
	}
	fill := tools.Placeholders(func(name string) (string, bool) {
		if variable, ok := strings.CutPrefix(name, "env:"); ok {
			return host.Env().Get(variable), true
		}
		value, ok := known[name]
		return value, ok
	})
	server = server.RewriteCommand(fill).RewriteEnv(fill)
	if server.EnvFile == "" {
		return server, nil
	}
	data, err := doc.ReadFile(workspace.Abs(host.Dir(), fill(server.EnvFile)))
	if err != nil {
		return server, fmt.Errorf("its envFile cannot be read: %w", err)
	}
	env, err := godotenv.UnmarshalBytes(data)
	if err != nil {
		// The library's message quotes the file, which holds secrets.
		return server, fmt.Errorf("its envFile %s should have one NAME=value a line", server.EnvFile)
	}
	maps.Copy(env, server.Env)
	server.Env = env
	return server, nil
}
