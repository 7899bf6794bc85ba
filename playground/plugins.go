package playground

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Offered lists the folders of the plugins that a project is, or offers as a marketplace, to any agent.
func Offered(site workspace.Site) (dirs []string) {
	for _, agent := range agents.All {
		if extensible, ok := agent.(hooks.Extensible); ok {
			for _, dir := range extensible.Offered(site) {
				dirs = append(dirs, site.Show(dir))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs)))
}

// choosePlugins decides which plugins a project's agent starts with. A project that is one plugin, or offers just one,
// loads it. A given folder in the project is chosen in its place, and one from elsewhere is added.
func choosePlugins(site workspace.Site, given []string) (dirs []string, err error) {
	for _, dir := range given {
		path, _ := filepath.Abs(dir)
		if _, err := os.Stat(path); err != nil {
			path = workspace.Abs(site.Project, dir)
		}
		if path, err = FindFolder(path); err != nil {
			return nil, fmt.Errorf("there is no folder %s; give --plugin the folder that holds a plugin's hooks folder or its manifest", dir)
		}
		if err := checkPlugin(site, path, dir); err != nil {
			return nil, err
		}
		dirs = append(dirs, site.Show(path))
	}
	if offered := Offered(site); len(offered) == 1 && !slices.ContainsFunc(dirs, filepath.IsLocal) {
		dirs = append(offered, dirs...)
	}
	return dirs, nil
}

// checkPlugin refuses a folder from which nothing could load, since a run would then pass for that of a plugin with no hooks.
func checkPlugin(site workspace.Site, path, given string) error {
	inner := site
	inner.Project = path
	if offered := Offered(inner); len(offered) > 0 && !slices.Contains(offered, ".") {
		return fmt.Errorf("%s is a marketplace; give --plugin one of its plugins, such as %s", given, filepath.Join(given, offered[0]))
	}
	for _, agent := range agents.All {
		if extensible, ok := agent.(hooks.Extensible); ok && extensible.IsPlugin(site, path) {
			return nil
		}
	}
	return fmt.Errorf("%s is not a plugin: it has no manifest, hooks or skills; give --plugin the folder that holds them", given)
}

// WithPlugins is OfFolder with the plugins that the user names.
func WithPlugins(dir string, agent hooks.Agent, plugins []string) (Project, error) {
	site := workspace.InPlace(dir)
	var err error
	if site.Plugins, err = choosePlugins(site, plugins); err != nil {
		return Project{}, err
	}
	if agent == nil && len(plugins) > 0 {
		agent = append(agents.Detect(workspace.Abs(dir, site.Plugins[len(site.Plugins)-1])), agents.All[0])[0]
	}
	p := ofSite(site, agent)
	p.narrowed = len(plugins) > 0
	if _, ok := p.Agent.(hooks.Extensible); !ok && p.narrowed {
		return p, fmt.Errorf("hooklab cannot start %s with a plugin's folder; leave out --plugin, or choose another --agent", p.Agent.Profile().Name)
	}
	return p, nil
}
