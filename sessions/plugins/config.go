package plugins

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Reader adds an agent's plugins to its configuration. Call Folder and List in the agent's order, and then Read.
type Reader struct {
	Site    workspace.Site
	Profile hooks.Profile
	Config  *hooks.Config

	modules []hooks.Module
	strays  []hooks.Place // files that lie near plugins, and are not loaded as one
}

// Basis is that of the rules of plugins, which were observed on an agent that has nothing else.
func Basis(p hooks.Profile) hooks.Basis {
	if p.PluginsOnly {
		return p.Basis
	}
	return hooks.Assumed
}

// Folder takes the plugins in plugin/ and plugins/ under one of the agent's folders.
func (r *Reader) Folder(dir, scope string) {
	place := func(path string) hooks.Place { return hooks.Place{File: r.Site.Show(path), Line: 1, Scope: scope} }
	for _, folder := range []string{filepath.Join(dir, "plugin"), filepath.Join(dir, "plugins"), dir} {
		entries, _ := r.Site.Files.ReadDir(folder)
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			switch ending := filepath.Ext(path); {
			case entry.IsDir() && folder != dir:
				r.strays = append(r.strays, place(path+"/index.ts"), place(path+"/index.js"))
			case folder != dir && (ending == ".ts" || ending == ".js"):
				r.add(hooks.Module{Place: place(path)})
			case IsCode(path):
				r.strays = append(r.strays, place(path))
			}
		}
	}
}

// List takes the plugins that a configuration file lists, each a name or [name, options].
func (r *Reader) List(file hooks.File) {
	dir := filepath.Dir(r.path(file.Place))
	for _, entry := range file.Root.Get("plugin").Elements() {
		name, options, at := entry.Str(), (*doc.Node)(nil), file.At(entry.Line)
		if pair := entry.Elements(); len(pair) == 2 {
			name, options = pair[0].Str(), pair[1]
		}
		name, isURL := strings.CutPrefix(name, "file://")
		switch path := (&loader{files: r.Site.Files}).find(workspace.Abs(dir, name)); {
		case name == "":
			r.drop(at, hooks.BadShape, "This entry names no plugin.", `Write "./PATH.ts", or ["./PATH.ts", {options}].`)
		case !isURL && !IsPath(name):
			r.unexamined(at, "The plugin "+name+" is an npm package. hooklab installs none, so its hooks are not read or run.")
		case path == "":
			r.drop(at, hooks.BadImport, "There is no file "+name+", so this plugin is skipped in silence.",
				"Give its path from the folder of "+filepath.Base(file.File)+".")
		default:
			r.add(hooks.Module{Place: hooks.Place{File: r.Site.Show(path), Line: 1, Scope: file.Scope}, Options: options})
		}
	}
}

// add keeps the first mention of a file that is found twice.
func (r *Reader) add(module hooks.Module) {
	if !slices.ContainsFunc(r.modules, func(m hooks.Module) bool { return m.File == module.File }) {
		r.modules = append(r.modules, module)
	}
}

func (r *Reader) path(at hooks.Place) string { return workspace.Abs(r.Site.Project, at.File) }

func (r *Reader) drop(at hooks.Place, fault hooks.Fault, reason, fix string) {
	r.Config.Drop(at, fault, Basis(r.Profile), reason, fix)
}

func (r *Reader) unexamined(at hooks.Place, reason string) {
	r.Config.Unexamined = append(r.Config.Unexamined, hooks.Unexamined{File: at.File, Reason: reason})
}

var namesAHook = regexp.MustCompile(`"(tool\.execute\.\w+|chat\.\w+|shell\.env)"|'tool\.execute\.\w+'|\bevent: async|\bpreToolUse\b.*=>`)

// Read compiles the plugins, and adds their hooks and the faults that the agent would keep quiet about.
func (r *Reader) Read() {
	used := map[string]string{}
	for _, module := range r.modules {
		bundle := Compile(r.Site.Files, r.path(module.Place))
		module.Sources = bundle.Sources
		maps.Copy(used, bundle.Sources)
		r.Config.Modules = append(r.Config.Modules, module)
		r.Describe(module, bundle, bundle.Exports)
	}
	for _, at := range r.strays {
		_, isUsed := used[r.path(at)]
		if text, _ := r.Site.Files.Read(r.path(at)); !isUsed && namesAHook.MatchString(text) && !isTest.MatchString(at.File) {
			r.drop(at, hooks.WrongPlace, r.Profile.Name+" does not load this file, and does not say so.",
				"Only *.ts and *.js load, and only from plugin/ or plugins/ itself. Move or rename it.")
		}
	}
}

var isTest = regexp.MustCompile(`\.(test|spec|d)\.\w+$`)

// Describe adds the hooks and faults of one plugin, from its exports as they were read or as they proved to be.
func (r *Reader) Describe(module hooks.Module, bundle *Bundle, exports []Export) {
	if len(bundle.Errors) > 0 {
		r.compileError(module, bundle.Errors[0])
		return
	}
	if i := slices.IndexFunc(exports, func(e Export) bool { return e.Kind.voidsFile() }); i >= 0 {
		r.voided(module, exports[i])
		return
	}
	for i, export := range exports {
		switch at := r.Place(module, export.Position); {
		case export.Kind == Class && i+1 < len(exports):
			const why = "%s calls the class %s as a factory. That fails, so %s and any later exports are skipped in silence."
			r.drop(at, hooks.BadExport, fmt.Sprintf(why, r.Profile.Name, export.Name, exports[i+1].Name), onlyFactories)
			return
		case export.Kind == Empty:
			const why = "%s calls %s as a factory, and it returns nothing. Unless it throws, every prompt then fails with a server error."
			r.drop(at, hooks.BadExport, fmt.Sprintf(why, r.Profile.Name, export.Name), "Return {} from it, or do not export it.")
		}
		hook := hooks.Hook{Type: hooks.PluginType, Command: module.File, Export: export.Name}
		for _, key := range export.Hooks {
			hook.Function, hook.Place = key.Name, r.Place(module, key.Position)
			r.addHook(hook, key.Nested)
		}
		if export.Open {
			hook.Event, hook.Function, hook.Place = hooks.OnLoad, "", r.Place(module, export.Position)
			r.Config.Hooks = append(r.Config.Hooks, hook)
			r.unexamined(hook.Place, "The hooks of "+export.Name+" are made as it runs, so their names are not checked.")
		}
	}
}

// Place names a position in one of a plugin's files.
func (r *Reader) Place(module hooks.Module, at Position) hooks.Place {
	return hooks.Place{File: r.Site.Show(at.Path), Line: at.Line, Scope: module.Scope}
}

func (r *Reader) compileError(module hooks.Module, fault Error) {
	at, skipped := r.Place(module, fault.Position), filepath.Base(module.File)+" is skipped in silence: "
	switch {
	case fault.Import == "":
		r.drop(at, hooks.BadSyntax, skipped+"it does not compile ("+fault.Text+").", "Mend the code at this line.")
	case !IsPath(fault.Import) && r.depends(module, fault.Import):
		const why = "%s needs %s, which is not installed. %s would install it and hooklab does not, so run npm install first."
		r.unexamined(at, fmt.Sprintf(why, filepath.Base(module.File), fault.Import, r.Profile.Name))
	case !IsPath(fault.Import):
		r.drop(at, hooks.BadImport, skipped+"it imports "+fault.Import+", which is not installed.",
			"Add the package to "+r.Profile.Folder+"/package.json, and install it.")
	default:
		r.drop(at, hooks.BadImport, skipped+"it imports "+fault.Import+", and there is no such file.", "Mend the path.")
	}
}

// depends reports whether a package comes with the agent's own, or is listed in a package.json above the plugin.
func (r *Reader) depends(module hooks.Module, imported string) bool {
	provides := func(name string) bool { return strings.HasPrefix(imported+"/", name+"/") }
	for dir := filepath.Dir(r.path(module.Place)); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		manifest := hooks.Peek(r.Site, filepath.Join(dir, "package.json"), "").Root
		listed := manifest.Get("dependencies").Merge(manifest.Get("devDependencies")).Fields()
		if slices.ContainsFunc(listed, func(m doc.Member) bool { return provides(m.Key) }) {
			return true
		}
	}
	return provides("zod") || provides("@opencode-ai")
}

const onlyFactories = "Export only functions that return hooks. Keep anything else unexported, or in a file outside the plugin folder."

func (r *Reader) voided(module hooks.Module, export Export) {
	reason, fix := "it exports "+export.Name+", which is not a function", onlyFactories
	if export.Kind == CommonJS {
		reason, fix = "it is CommonJS, whose exports come with others that are not functions", "Write export, in place of module.exports or exports."
	}
	if export.Kind == Nameless {
		reason, fix = "its default export has a server and no id", `Add an id: export default { id: "NAME", server }.`
	}
	r.drop(r.Place(module, export.Position), hooks.BadExport, filepath.Base(module.File)+" is skipped in silence: "+reason+".", fix)
}

var (
	busEvent = regexp.MustCompile(`^(session|message|file|permission|todo|command|lsp|server|installation|tui)\.[a-z.]+$`)
	// otherNames are what other agents call a moment.
	otherNames = map[string]string{
		"pretooluse": "tool.execute.before", "posttooluse": "tool.execute.after",
		"userpromptsubmit": "chat.message", "beforesubmitprompt": "chat.message",
	}
)

func (r *Reader) addHook(hook hooks.Hook, nested bool) {
	name := hook.Function
	switch hook.Event = r.Profile.PluginHooks[name]; {
	case name == "tool" && nested:
		r.drop(hook.Place, hooks.UnknownEvent, "The hooks under tool.execute are never called: "+r.Profile.Name+" looks in no nested object.",
			r.rename(name))
	case name == "tool" || name == "auth" || name == "provider":
		r.unexamined(hook.Place, "hooklab does not run a plugin's "+name+" definitions.")
	case name == "permission.ask":
		r.drop(hook.Place, hooks.Disabled, r.Profile.Name+" never calls permission.ask, though its types have it.",
			"To refuse a call, throw in tool.execute.before. To allow one, use the permission setting.")
	case hook.Event == "":
		r.drop(hook.Place, hooks.UnknownEvent, r.Profile.Name+" has no plugin hook "+name+", so it is never called.", r.rename(name))
	default:
		r.Config.Hooks = append(r.Config.Hooks, hook)
	}
}

func (r *Reader) rename(name string) string {
	known := slices.Sorted(maps.Keys(r.Profile.PluginHooks))
	startsAName := slices.ContainsFunc(known, func(hook string) bool { return strings.HasPrefix(hook, name+".") })
	sameLetters := slices.IndexFunc(known, func(hook string) bool { return strings.EqualFold(hook, name) })
	switch lower := strings.ToLower(name); {
	case sameLetters >= 0:
		return "Rename it " + known[sameLetters] + "."
	case startsAName, name == "hooks":
		return `Return each hook at the top, under its whole name in quotes, as in { "tool.execute.before": … }.`
	case otherNames[lower] != "":
		return "Rename it " + otherNames[lower] + "."
	case slices.Contains(known, "experimental."+name):
		return "Rename it experimental." + name + "."
	case lower == "stop" && r.Profile.PluginsOnly:
		return `Use the hook event, and test for event.type === "session.idle". It cannot send the agent back.`
	case doc.Closest(name, known) != "":
		return "Rename it " + doc.Closest(name, known) + "."
	case busEvent.MatchString(name):
		return `If that is an event's type, use the hook event, and test for event.type === "` + name + `".`
	}
	return "Use one of these: " + strings.Join(known, ", ") + "."
}
