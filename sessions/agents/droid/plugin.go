package droid

import (
	"cmp"
	"path/filepath"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

const pluginScope = "plugin"

// plugins loads the hooks of those that are enabled. How Droid records an
// installation is assumed; the hooks file and its root variables are documented.
func (l *loader) plugins() {
	installed := hooks.Peek(l.site, filepath.Join(l.site.Home, ".factory/plugins/installed_plugins.json"), pluginScope)
	for _, plugin := range installed.Root.Get("plugins").Fields() {
		installs := plugin.Value.Elements()
		if !l.enabled.Get(plugin.Key).True() || len(installs) == 0 {
			continue
		}
		root := installs[0].Get("installPath").Str()
		if !filepath.IsAbs(root) {
			continue
		}
		fill := strings.NewReplacer("${DROID_PLUGIN_ROOT}", root, "$DROID_PLUGIN_ROOT", root, "${CLAUDE_PLUGIN_ROOT}", root, "$CLAUDE_PLUGIN_ROOT", root)
		file := l.Read(l.site, filepath.Join(root, "hooks/hooks.json"), pluginScope, dialect, hooks.Documented)
		// A plugin's file may be wrapped in "hooks" or not.
		for _, hook := range l.table(file.Place, cmp.Or(file.Root.Get("hooks"), file.Root)).loaded {
			hook.Command, hook.Plugin = fill.Replace(hook.Command), root
			l.Hooks = append(l.Hooks, hook)
		}
	}
}

// withPlugin tells a hook where its plugin is, or that it has none.
func withPlugin(env proc.Env, hook hooks.Hook) proc.Env {
	root := cmp.Or(hook.Plugin, "/PLUGIN_ROOT_NOT_EXPANDED_ERROR")
	return env.With("DROID_PLUGIN_ROOT", root, "CLAUDE_PLUGIN_ROOT", root)
}
