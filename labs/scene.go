package labs

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"

	"hooklab/labs/catalog"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// MainScene is the playground's session, whose configurations --config names.
const MainScene = "t2"

// Scene is a built-in session: a script, its project, and hook configurations to play it under.
type Scene struct {
	ID      string
	AgentID string          `doc:"agent"` // the default
	Project string          `doc:"project"`
	Start   Change          `doc:"start"`
	Script  sessions.Script `doc:"script"`
	Configs []SceneConfig   `doc:"configs"`
	// Watch are the paths whose fate tells the configurations apart.
	Watch  []string `doc:"watch"`
	assets Assets
}

// SceneConfig is one set of hooks, in no agent's own terms.
type SceneConfig struct {
	Name  string         `doc:"name"`
	About string         `doc:"about"`
	Hooks []hooks.Wiring `doc:"hooks"`
	// AboutPlugins takes the place of About on an agent whose hooks are all plugins.
	AboutPlugins string `doc:"about_plugins"`
}

// SceneIDs lists the built-in sessions.
func SceneIDs() (ids []string) {
	entries, _ := fs.ReadDir(catalog.Files, "sessions") // it is embedded
	for _, entry := range entries {
		ids = append(ids, entry.Name())
	}
	return ids
}

// FindScene reads a built-in session.
func FindScene(id string) (*Scene, error) {
	if err := hooks.OneOf("built-in session", id, SceneIDs()...); err != nil {
		return nil, err
	}
	files, _ := fs.Sub(catalog.Files, "sessions/"+id)
	data, err := fs.ReadFile(files, "scene.yaml")
	scene := &Scene{ID: id, assets: Assets{files}}
	return scene, errors.Join(err, doc.Decode(id, data, scene))
}

// Config finds a configuration by name.
func (s *Scene) Config(name string) (SceneConfig, error) {
	return byID("configuration", name, s.Configs, func(c SceneConfig) string { return c.Name })
}

// CopyID names the workspace that holds the user's edited copy of a configuration.
func (s *Scene) CopyID(agent hooks.Agent) string { return s.ID + "." + agent.Profile().ID }

// Starter is the scene's project with one configuration wired in for an agent.
func (s *Scene) Starter(agent hooks.Agent, config SceneConfig) Starter {
	start := s.Start
	if len(config.Hooks) > 0 && agent.Profile().PluginsOnly {
		start.Write = s.plugins(agent.Profile().Folder, config)
	} else if len(config.Hooks) > 0 {
		file, content := agent.Wire(config.Hooks)
		start.Files = append([]string{"hooks"}, start.Files...)
		start.Write = map[string]string{file: cmp.Or(content.Str(), content.Pretty()+"\n")}
	}
	return Starter{
		ID: s.CopyID(agent), Project: s.Project, Assets: s.assets,
		History: []Commit{{Message: "Start " + s.Project, Change: start}},
	}
}

// plugins are a configuration's files for an agent that runs no scripts: the scene has a plugin named after each.
func (s *Scene) plugins(folder string, config SceneConfig) map[string]string {
	names, _ := fs.Glob(s.assets, "lib/*")
	for _, hook := range config.Hooks {
		names = append(names, "plugins/"+strings.TrimSuffix(path.Base(hook.Script), ".sh")+".ts")
	}
	files := map[string]string{}
	for _, name := range names {
		text, _ := fs.ReadFile(s.assets, name) // it is embedded
		files[path.Join(folder, name)] = string(text)
	}
	return files
}

// AboutOn describes a configuration as it works on one agent.
func (c SceneConfig) AboutOn(agent hooks.Agent) string {
	if agent.Profile().PluginsOnly {
		return cmp.Or(c.AboutPlugins, c.About)
	}
	return c.About
}
