package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const pluginLost = "The whole plugin is skipped, with all its hooks"

var (
	manifestShape = shape{kinds: byName(map[doc.Kind]string{doc.String: "name version description"})}
	// components are the keys of a manifest that hold paths, with the ending that each path needs.
	components = []struct{ key, ending string }{{"hooks", ".json"}, {"agents", ".md"}, {"skills", ""}, {"commands", ""}}
)

// openPlugin reads a plugin's manifest, which is optional, and names the plugin.
func openPlugin(site workspace.Site, p plugin) plugin {
	var c hooks.Config
	source := p.source(manifestFile)
	source.Cost = pluginLost
	p.manifest = c.Open(site, source)
	p.name = cmp.Or(p.name, p.manifest.Root.Get("name").Str(), filepath.Base(p.root))
	if m := checkManifest(p.manifest.Root); m != nil && p.manifest.Root != nil {
		c.DropMistakes(p.manifest.Place, hooks.Observed, pluginLost, *m)
	}
	for _, component := range components {
		if p.manifest.Root != nil && p.entry.Root.Get("strict").False() && p.entry.Root.Get(component.key) != nil {
			c.Drop(p.entry.Place, hooks.BadShape, hooks.Observed,
				fmt.Sprintf(pluginLost+": %s has a manifest, and its entry has both strict: false and %q.", p.name, component.key),
				`Remove "strict" from the entry.`)
		}
	}
	if len(c.Dropped) > 0 {
		p.fault = &c.Dropped[0]
	}
	return p
}

// checkManifest finds a mistake that costs the whole plugin.
func checkManifest(root *doc.Node) *hooks.Mistake {
	const nameFix = `Give it a "name" with no spaces, such as "my-plugin".`
	if line, reason := manifestShape.check(root); reason != "" {
		return &hooks.Mistake{Line: line, Reason: reason, Fix: "Put the value in quotes."}
	}
	switch name := root.Get("name"); {
	case name.Str() == "":
		return &hooks.Mistake{Line: 1, Reason: "its manifest has no name", Fix: nameFix}
	case strings.Contains(name.Text, " "):
		return &hooks.Mistake{Line: name.Line, Reason: "its name has a space", Fix: nameFix}
	}
	for _, component := range components {
		for _, item := range oneOrMany(root.Get(component.key)) {
			if m := checkPath(item, component.key, component.ending); m != nil {
				return m
			}
		}
	}
	for _, item := range oneOrMany(root.Get("hooks")) {
		if stray, found := strayGuard(item, "/hooks"); found {
			reason := stray.Key + ` is not directly under the manifest's "hooks" key`
			return &hooks.Mistake{Line: stray.Line, Reason: reason, Fix: `Put the events straight under "hooks", with no second "hooks" round them.`}
		}
		if _, m := readEvents(new(hooks.Config), hooks.Place{}, item); m != nil {
			return m
		}
	}
	return nil
}

func checkPath(item *doc.Node, key, ending string) *hooks.Mistake {
	path := fmt.Sprintf("the path %q under %q", item.Text, key)
	switch {
	case item.Is(doc.Map), key == "skills" && item.Text == ".":
		return nil
	case !item.Is(doc.String):
		return &hooks.Mistake{
			Line: item.Line, Reason: fmt.Sprintf("%q holds %s where a path should be", key, item.Kind),
			Fix: "Give a path, or remove the key.",
		}
	case !strings.HasPrefix(item.Text, "./"):
		return &hooks.Mistake{Line: item.Line, Reason: path + " does not start with ./", Fix: `Start it with "./", from the plugin's folder.`}
	case !strings.HasSuffix(item.Text, ending):
		return &hooks.Mistake{
			Line: item.Line, Reason: path + " does not end in " + ending,
			Fix: "Name each file, or remove the key: the usual folder loads without it.",
		}
	}
	return nil
}
