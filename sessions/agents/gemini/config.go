package gemini

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/joho/godotenv"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	settingsFile   = ".gemini/settings.json"
	extensionScope = "extension"
)

var settingsFormat = hooks.JSON(doc.Dialect{Comments: true})

type loader struct {
	hooks.Config
	site     workspace.Site
	off      *hooks.Place           // of the hooksConfig.enabled that counts, if it is false
	disabled map[string]hooks.Place // names in any hooksConfig.disabled
	broken   map[string]hooks.Place // by event, a matcher that is not text
}

// UserFolder is where the user's own settings and extensions are.
func UserFolder(site workspace.Site) string {
	return filepath.Join(cmp.Or(site.Env.Get("GEMINI_CLI_HOME"), site.Home), ".gemini")
}

// SystemSettings is the file that outranks all others.
func SystemSettings(site workspace.Site) string {
	usual := filepath.Join(site.ManagedDir("gemini-cli", "GeminiCli"), "settings.json")
	return cmp.Or(site.Env.Get("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), usual)
}

// Load implements hooks.Agent.
func (Agent) Load(site workspace.Site, dir string, options hooks.Options) hooks.Config {
	system := SystemSettings(site)
	l := loader{site: site, disabled: map[string]hooks.Place{}, broken: map[string]hooks.Place{}}
	user := filepath.Join(UserFolder(site), "settings.json")
	l.settings("system", filepath.Join(filepath.Dir(system), "system-defaults.json"))
	l.settings("user", user)
	if project := filepath.Join(dir, settingsFile); project != user {
		l.settings("project", project)
	}
	l.settings("system", system)
	l.extensions(dir)
	if stray := hooks.Peek(site, filepath.Join(dir, ".gemini/hooks.json"), "project"); len(stray.Root.Fields()) > 0 {
		l.Drop(stray.Place, hooks.WrongPlace, hooks.Observed,
			"Gemini CLI does not read .gemini/hooks.json.", `Move its events under "hooks" in `+settingsFile+".")
	}
	l.switchOff()
	if options.Untrusted && options.Mode != hooks.Interactive {
		l.Fatal = cmp.Or(l.Fatal, "Headless, Gemini CLI refuses to start in an untrusted folder (status 55).")
	}
	return l.Config
}

func (l *loader) settings(scope, path string) {
	const refusal = "Gemini CLI refuses to start"
	file := l.Open(l.site, hooks.Source{Scope: scope, Path: path, Format: settingsFormat, Basis: hooks.Observed, Cost: refusal})
	if file.Exists && file.Root == nil {
		if !file.Broken {
			l.Drop(file.Place, hooks.BadSyntax, hooks.Observed, refusal+": it is empty.", "Write {} in it.")
		}
		l.Fatal = fmt.Sprintf("%s (status 52), because it cannot read %s.", refusal, file.File)
		return
	}
	if enabled := file.Root.Get("hooksConfig", "enabled"); enabled != nil {
		if l.off = nil; strings.EqualFold(enabled.Text, "false") {
			l.off = new(file.At(enabled.Line))
		}
	}
	for _, name := range file.Root.Get("hooksConfig", "disabled").Elements() {
		l.disabled[name.Str()] = file.At(name.Line)
	}
	l.events(file, "")
	l.ReplaceServers(file.Place, file.Root.Get("mcpServers"))
}

// events loads a file's hooks. A bad entry costs only itself.
func (l *loader) events(file hooks.File, extension string) {
	l.DropUnwrapped(file, profile)
	for _, event := range file.Root.Get("hooks").Fields() {
		switch _, known := profile.Event(event.Key); {
		case known:
			l.groups(file.Place, event, extension)
		case event.Key == "enabled" && event.Value.False(), event.Key == "disabled" && event.Value.Items != nil:
			l.Drop(file.At(event.Line), hooks.BadShape, hooks.Observed,
				`"`+event.Key+`" does nothing inside "hooks", so the hooks still run.`, `Move it to "hooksConfig".`)
		case event.Value.Is(doc.List) && event.Key != "disabled":
			l.DropUnknown(file.At(event.Line), profile, event.Key)
		}
	}
}

func (l *loader) groups(at hooks.Place, event doc.Member, extension string) {
	if event.Value.Is(doc.Map) && extension == "" { // merging the settings puts a lone group in a list
		event.Value = doc.Array(event.Value)
	}
	if event.Value.Is(doc.List) {
		groups := slices.Clone(event.Value.Items)
		for i, group := range groups {
			if matcher := group.Get("matcher"); matcher != nil && !matcher.Is(doc.String) {
				groups[i] = group.Without("matcher")
				empty := slices.Contains([]string{"null", "false", "0"}, matcher.JSON())
				if spec, _ := profile.Event(event.Key); spec.Subject != "" && !empty {
					l.broken[event.Key] = at.At(matcher.Line)
				}
			}
		}
		event.Value = doc.Array(groups...)
	}
	loaded, mistakes := hooks.ReadGroups(at, event, checkHandler)
	l.DropMistakes(at, hooks.Observed, hooks.EntrySkipped, mistakes...)
	for _, hook := range loaded {
		hook.Timeout, hook.Plugin = seconds(hook.Entry.Get("timeout")), extension
		l.Hooks = append(l.Hooks, hook)
	}
}

func checkHandler(handler *doc.Node) string {
	switch {
	case handler.Get("type").Str() != hooks.CommandType:
		return `a handler needs "type": "command", the only type there is`
	case handler.Get("command").Str() == "":
		return `a handler needs "command" as text`
	}
	return ""
}

// seconds converts a timeout. Node's timer takes a number in quotes too, and anything out of range as 1 ms.
func seconds(timeout *doc.Node) float64 {
	if !timeout.Given() {
		return 0
	}
	if millis, _ := strconv.ParseFloat(timeout.Text, 64); millis >= 1 && millis <= math.MaxInt32 {
		return millis / 1000
	}
	return 0.001
}

// extensions loads the hooks of those that are installed, and not switched off for the folder.
func (l *loader) extensions(dir string) {
	folder := filepath.Join(UserFolder(l.site), "extensions")
	entries, _ := l.site.Files.ReadDir(folder)
	peek := func(path ...string) *doc.Node { return hooks.Peek(l.site, filepath.Join(path...), extensionScope).Root }
	for _, entry := range entries {
		root := filepath.Join(folder, entry.Name())
		if install := peek(root, ".gemini-extension-install.json"); install.Get("type").Str() == "link" {
			root = install.Get("source").Str()
		}
		name := peek(root, "gemini-extension.json").Get("name").Str()
		if name == "" || !enabledIn(dir, peek(folder, "extension-enablement.json").Get(name, "overrides").Strings()) {
			continue
		}
		file := l.Open(l.site, hooks.Source{
			Scope: extensionScope, Path: filepath.Join(root, "hooks/hooks.json"),
			Format: hooks.JSON(doc.Strict), Basis: hooks.Observed,
		})
		fill := strings.NewReplacer("${extensionPath}", root, "${workspacePath}", dir, "${/}", "/", "${pathSeparator}", "/")
		file.Root = file.Root.Rewrite(fill.Replace)
		l.events(file, root)
	}
}

// enabledIn applies an extension's overrides, such as !/work/*. The last that covers the folder counts.
func enabledIn(dir string, overrides []string) bool {
	for _, override := range slices.Backward(overrides) {
		path, off := strings.CutPrefix(override, "!")
		if path, below := strings.CutSuffix(path, "*"); path == dir+"/" || below && strings.HasPrefix(dir+"/", path) {
			return !off
		}
	}
	return true
}

// envFile reads the nearest .env file, whose variables reach hooks and commands.
func envFile(site workspace.Site, dir string) map[string]string {
	folders := []string{dir}
	for dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		folders = append(folders, dir)
	}
	for _, folder := range append(folders, site.Home) {
		for _, name := range []string{".gemini/.env", ".env"} {
			if data, err := site.Files.ReadFile(filepath.Join(folder, name), doc.MaxSize); err == nil {
				variables, _ := godotenv.UnmarshalBytes(data)
				return variables
			}
		}
	}
	return nil
}

func (l *loader) switchOff() {
	if l.off != nil {
		l.TurnOff(*l.off, hooks.Observed,
			"hooksConfig.enabled is false here, which turns off the hooks of every file (%d).", "Remove it if they should run.")
	}
	for _, event := range slices.Sorted(maps.Keys(l.broken)) {
		l.Drop(l.broken[event], hooks.BadShape, hooks.Observed,
			"This matcher is not text, which keeps every "+event+" hook of every file from running.",
			`Write it as one string, such as "write_file|replace".`)
		l.Hooks = slices.DeleteFunc(l.Hooks, func(hook hooks.Hook) bool { return hook.Event == event })
	}
	l.Hooks = slices.DeleteFunc(l.Hooks, func(hook hooks.Hook) bool {
		at, disabled := l.disabled[cmp.Or(hook.Entry.Get("name").Str(), hook.Command)]
		if disabled {
			l.Drop(hook.Place, hooks.Disabled, hooks.Observed,
				fmt.Sprintf("hooksConfig.disabled names this hook, at %s:%d.", at.File, at.Line),
				"Take it off that list if it should run.")
		}
		return disabled
	})
}
