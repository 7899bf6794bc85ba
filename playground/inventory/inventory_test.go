package inventory_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hooklab/playground/inventory"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

const (
	events   = `{"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}`
	settings = `{"hooks": ` + events + `}`
	manifest = `{"name": "p"}`
	skill    = "---\nname: s\ndescription: d\nhooks:\n  # why\n  Stop:\n    - hooks:\n        - type: command\n          command: 'true'\n---\n"
)

func take(t *testing.T, files st.Files, prepare string) *inventory.Inventory {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	dir := st.Dir(t, files)
	if prepare != "" {
		st.Sh(t, dir, prepare)
	}
	return inventory.Take(t.Context(), workspace.InPlace(dir), nil)
}

func TestEachHookIsExaminedOnceOrNamed(t *testing.T) {
	for name, c := range map[string]struct {
		files           st.Files
		prepare         string
		groups, unknown string
	}{
		"a plugin that is its own marketplace, twice": {
			files: st.Files{
				".claude-plugin/marketplace.json": `{"name": "m", "plugins": [{"name": "a", "source": "./"}, {"name": "b", "source": "./"}]}`,
				"hooks/hooks.json":                settings, "skills/s/SKILL.md": skill,
			},
			groups: "plugin . 2",
		},
		"plugins that no marketplace lists": {
			files:  st.Files{"a/.claude-plugin/plugin.json": `{"name": "a", "hooks": ` + events + `}`, "x/b/hooks/hooks.json": settings},
			groups: "plugin a 1, plugin x/b 1",
		},
		"projects in subfolders": {
			files:  st.Files{".claude/settings.json": settings, "apps/a/.claude/agents/s.md": skill, "b/.factory/hooks.json": events},
			groups: "project . 1, project apps/a 1, project b 1",
		},
		"a collection to copy from": {
			files:  st.Files{"s/SKILL.md": skill, "agents/s.md": skill, "plain/SKILL.md": "---\nname: plain\n---\nhooks:\n  Stop:\n"},
			groups: "skill s/SKILL.md 1, subagent agents/s.md 1",
		},
		"skills that are linked into the project": {
			files:   st.Files{"skills/a/SKILL.md": skill, ".agents/skills/b/SKILL.md": skill},
			prepare: "mkdir -p .claude/skills; ln -s ../../skills/a ../../.agents/skills/b .claude/skills",
			groups:  "project . 2",
		},
		"ignored and vendored folders": {
			files: st.Files{
				".gitignore": "build\n", "build/.claude/settings.json": settings, "vendor/a/hooks/hooks.json": settings, "a/node_modules/s/SKILL.md": skill,
			},
			prepare: "git init -q",
		},
		"front matter where nothing reads it": {
			files: st.Files{
				".claude-plugin/plugin.json": manifest, "skills/group/s/SKILL.md": skill, ".other/skills/s/SKILL.md": skill,
				".claude/skills/flat.md": strings.ReplaceAll(skill, "\n", "\r\n"), ".claude/skills/group/s/SKILL.md": skill,
			},
			unknown: ".claude/skills/flat.md .claude/skills/group/s/SKILL.md .other/skills/s/SKILL.md skills/group/s/SKILL.md",
		},
		"files for other programs, but not templates": {
			files: st.Files{
				"a/.other-plugin/plugin.json": settings, "b/.other-plugin/plugin.json": manifest, "b/hooks/hooks.json": settings,
				"hooks-cut.json": settings[:len(settings)-3], "settings.json.example": settings, "web/hooks/list.json": `{"useThing": [1]}`,
				".claude/settings.example.json": settings, "hooks-template.json": settings, "sample.hooks.json": settings, "hooks-sampler.json": settings,
			},
			unknown: "a/.other-plugin/plugin.json b/hooks/hooks.json hooks-cut.json hooks-sampler.json",
		},
		"fixtures and inner repositories": {
			files:   st.Files{"testdata/a/.claude/settings.json": settings, "inner/.claude/settings.json": settings},
			prepare: "git init -q; git init -q inner",
			unknown: "inner testdata/a/.claude/settings.json",
		},
		"encodings": {
			files: st.Files{
				".claude-plugin/plugin.json": "\uFEFF" + manifest, "hooks/hooks.json": "\uFEFF" + settings,
				"skills/bom/SKILL.md": "\uFEFF" + skill, "skills/crlf/SKILL.md": strings.ReplaceAll(skill, "\n", "\r\n"),
				"skills/cr/SKILL.md":   strings.ReplaceAll(skill, "\n", "\r"),
				"skills/wide/SKILL.md": "\xff\xfe" + strings.Join(strings.Split(skill, ""), "\x00") + "\x00",
			},
			groups: "plugin . 2", unknown: "hooks/hooks.json skills/cr/SKILL.md skills/wide/SKILL.md",
		},
		"a manifest that costs the plugin": {
			files:   st.Files{".claude-plugin/plugin.json": "{", "hooks/hooks.json": settings},
			unknown: ".claude-plugin/plugin.json hooks/hooks.json",
		},
	} {
		t.Run(name, func(t *testing.T) {
			found := take(t, c.files, c.prepare)
			var groups, unknown []string
			total := 0
			for _, g := range found.Groups {
				if n := len(g.Config.Hooks); n > 0 {
					groups, total = append(groups, fmt.Sprint(g.Kind, " ", g.Path, " ", n)), total+n
				}
			}
			for _, unread := range found.NotExamined {
				unknown = append(unknown, unread.File)
			}
			st.Equal(t, "groups", strings.Join(slices.Sorted(slices.Values(groups)), ", "), c.groups)
			st.Equal(t, "not examined", strings.Join(slices.Sorted(slices.Values(unknown)), " "), c.unknown)
			st.Equal(t, "examined", found.Examined, total)
		})
	}
}

func TestAScriptIsLookedForFromItsOwnPluginOrProject(t *testing.T) {
	runs := func(variable string) string {
		return strings.Replace(settings, `"true"`, `"sh \"$`+variable+`/end.sh\""`, 1)
	}
	var missing []string
	for _, f := range take(t, st.Files{
		"end.sh":                "true\n",
		"good/hooks/hooks.json": runs("CLAUDE_PLUGIN_ROOT"), "good/end.sh": "true\n", "bad/hooks/hooks.json": runs("CLAUDE_PLUGIN_ROOT"),
		"api/.claude/settings.json": runs("CLAUDE_PROJECT_DIR"), "api/end.sh": "true\n", "web/.claude/settings.json": runs("CLAUDE_PROJECT_DIR"),
	}, "").Examine(t.Context()) {
		missing = append(missing, f.Rule+" "+f.File)
	}
	st.Equal(t, "findings", strings.Join(missing, ", "), "missing-script bad/hooks/hooks.json, missing-script web/.claude/settings.json")
}

func TestAPluginsScriptThatIsLookedForInTheProjectIsFound(t *testing.T) {
	for command, want := range map[string]string{
		"sh ./end.sh": "plugin-path", `sh "$CLAUDE_PROJECT_DIR"/end.sh`: "plugin-path",
		`sh "$CLAUDE_PLUGIN_ROOT"/end.sh`: "", `cd "$CLAUDE_PLUGIN_ROOT" && sh end.sh`: "",
	} {
		for _, dir := range []string{"", "plugins/p/"} {
			var rules []string
			for _, f := range take(t, st.Files{
				dir + ".claude-plugin/plugin.json": manifest, dir + "end.sh": "true\n",
				dir + "hooks/hooks.json": strings.Replace(settings, `"true"`, fmt.Sprintf("%q", command), 1),
			}, "").Examine(t.Context()) {
				rules = append(rules, f.Rule)
			}
			st.Equal(t, command+" in /"+dir, strings.Join(rules, " "), want)
		}
	}
}
