package plugins

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"

	"github.com/evanw/esbuild/pkg/api"
)

// loader gives esbuild a site's files, which under an overlay are not those on the disk.
type loader struct {
	files workspace.Files

	mu      sync.Mutex
	sources map[string]string
}

const standInSpace = "hooklab"

// agentPackage matches the packages that an agent installs for its plugins.
var agentPackage = regexp.MustCompile(`^@(opencode-ai|cfactory)/plugin(/tool)?$`)

// Stand-ins for an agent's package where it is not installed, and for Bun's own module.
const (
	agentStandIn = `const schema = new Proxy(() => {}, { get: (_, key) => key === "then" ? undefined : schema, apply: () => schema })
export const tool = Object.assign((definition) => definition, { schema })`
	bunStandIn = `module.exports = globalThis.Bun`
)

func (l *loader) setup(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		return l.resolve(build, args), nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, l.load)
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: standInSpace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		if args.Path == "bun" {
			return api.OnLoadResult{Contents: new(bunStandIn)}, nil
		}
		return api.OnLoadResult{Contents: new(agentStandIn)}, nil
	})
}

// resolve answers for the user's own files. An empty result leaves an import to esbuild.
func (l *loader) resolve(build api.PluginBuild, args api.OnResolveArgs) api.OnResolveResult {
	switch {
	case args.PluginData != nil, InPackage(args.Importer) && !strings.HasPrefix(args.Path, "bun"):
		return api.OnResolveResult{}
	case args.Path == "bun":
		return api.OnResolveResult{Path: args.Path, Namespace: standInSpace}
	case strings.HasPrefix(args.Path, "bun:"):
		return api.OnResolveResult{Path: args.Path, External: true}
	case args.Kind == api.ResolveEntryPoint:
		return api.OnResolveResult{Path: args.Path}
	case IsPath(args.Path):
		if path := l.find(workspace.Abs(args.ResolveDir, args.Path)); path != "" {
			return api.OnResolveResult{Path: path}
		}
	}
	usual := build.Resolve(args.Path, api.ResolveOptions{ResolveDir: args.ResolveDir, Kind: args.Kind, PluginData: true})
	switch {
	case len(usual.Errors) == 0:
	case agentPackage.MatchString(args.Path):
		return api.OnResolveResult{Path: args.Path, Namespace: standInSpace}
	case args.Kind != api.ResolveJSImportStatement: // it fails only if it is reached
		return api.OnResolveResult{Path: args.Path, External: true}
	}
	return api.OnResolveResult{}
}

// IsPath reports whether an import names a file, and not a package.
func IsPath(name string) bool { return strings.HasPrefix(name, ".") || filepath.IsAbs(name) }

// find tries the endings that Bun does.
func (l *loader) find(path string) string {
	candidates := []string{path}
	for _, ending := range []string{".tsx", ".ts", ".mts", ".js", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"} {
		candidates = append(candidates, path+ending)
	}
	if stem, ok := strings.CutSuffix(path, "js"); ok {
		candidates = append(candidates, stem+"ts")
	}
	for _, candidate := range candidates {
		if info, err := l.files.Stat(candidate); err == nil && !info.IsDir() {
			return l.files.Resolve(candidate)
		}
	}
	return ""
}

var loaders = map[string]api.Loader{
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS, ".tsx": api.LoaderTSX,
	".js": api.LoaderJS, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS, ".jsx": api.LoaderJSX,
}

// IsCode reports whether a file's name is that of TypeScript or JavaScript.
func IsCode(path string) bool { return loaders[filepath.Ext(path)] != api.LoaderNone }

var namesItself = regexp.MustCompile(`import\.meta|__dirname|__filename`)

func (l *loader) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	text, err := l.files.Read(args.Path)
	if err != nil {
		return api.OnLoadResult{}, err
	}
	l.mu.Lock()
	l.sources[args.Path] = text
	l.mu.Unlock()
	result := api.OnLoadResult{Contents: &text, ResolveDir: filepath.Dir(args.Path), Loader: loaders[filepath.Ext(args.Path)]}
	switch {
	case filepath.Ext(args.Path) == ".json":
		result.Loader = api.LoaderJSON
	case !IsCode(args.Path):
		result.Loader = api.LoaderText
	case namesItself.MatchString(text):
		text = withMeta(args.Path, text)
	}
	return result, nil
}

// withMeta declares a file's import.meta on its first line, so that no line moves.
func withMeta(path, text string) string {
	dir, address := filepath.Dir(path), url.URL{Scheme: "file", Path: path}
	meta := doc.Object("url", address.String(), "dir", dir, "dirname", dir, "path", path, "filename", path,
		"file", filepath.Base(path), "main", false)
	if strings.HasPrefix(text, "#!") {
		text = "//" + text
	}
	return fmt.Sprintf("var %s = {...%s, env: process.env}; %s", metaName, meta.JSON(), text)
}
