// Package plugins reads TypeScript and JavaScript plugins: it finds them, bundles them, and tells what hooks they have.
// It runs none of their code. Package handlers does that.
package plugins

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

// Bundle is a plugin and all that it imports, as one JavaScript module.
type Bundle struct {
	Path     string
	Code     string
	Sources  map[string]string // by path
	CommonJS bool
	// Errors say why it does not compile.
	Errors []Error

	// Exports are as far as reading can tell.
	Exports []Export

	sourceMap *sourcemap.Consumer
}

// Position is a line of a source file.
type Position struct {
	Path string
	Line int
}

// Error is a fault that esbuild found.
type Error struct {
	Position
	Text string
	// Import is the name of what could not be found, if that is the fault.
	Import string
}

// Source finds the user's own line behind a place in the code, whose lines count from 1 and columns from 0.
func (b *Bundle) Source(line, column int) (Position, bool) {
	if b.sourceMap == nil {
		return Position{}, false
	}
	path, _, line, _, found := b.sourceMap.Source(line, column)
	path = filepath.Join("/", path)
	_, read := b.Sources[path]
	return Position{path, line}, found && read && !InPackage(path)
}

func (b *Bundle) mentions(word string) bool {
	for _, text := range b.Sources {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// InPackage reports whether a file belongs to an installed package.
func InPackage(path string) bool { return strings.Contains(path, "/node_modules/") }

// bundles saves compiling a plugin again at each event, when the agent's files are read anew.
var bundles = struct {
	sync.Mutex
	byPath map[string]*Bundle
}{byPath: map[string]*Bundle{}}

// maxBundles bounds that cache, to which each scratch copy adds its own paths.
const maxBundles = 256

// Compile bundles the plugin at a path.
func Compile(files workspace.Files, path string) *Bundle {
	bundles.Lock()
	b := bundles.byPath[path]
	bundles.Unlock()
	if b != nil && b.current(files) {
		return b
	}
	if b = build(files, path); b.Errors == nil { // a missing file may yet appear
		bundles.Lock()
		defer bundles.Unlock()
		if len(bundles.byPath) == maxBundles {
			clear(bundles.byPath)
		}
		bundles.byPath[path] = b
	}
	return b
}

func (b *Bundle) current(files workspace.Files) bool {
	for path, text := range b.Sources {
		if now, err := files.Read(path); err != nil || now != text {
			return false
		}
	}
	return true
}

const (
	// metaName holds import.meta in each file, which in a bundle would otherwise describe the bundle.
	metaName = "__importMeta"
	// banner gives CommonJS code the require that a module lacks.
	banner = `import { createRequire as __createRequire } from "node:module"; const require = __createRequire(%s);`
)

var unresolved = regexp.MustCompile(`^Could not resolve "(.*)"`)

func build(files workspace.Files, path string) *Bundle {
	loader := &loader{files: files, sources: map[string]string{}}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{path}, AbsWorkingDir: "/", Outfile: "/plugin.mjs", Metafile: true,
		Bundle: true, Format: api.FormatESModule, Platform: api.PlatformNode, Target: api.ES2022,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		Banner:  map[string]string{"js": fmt.Sprintf(banner, doc.Value(path).JSON())},
		Define:  map[string]string{"import.meta": metaName, "__dirname": metaName + ".dir", "__filename": metaName + ".path"},
		Plugins: []api.Plugin{{Name: "site", Setup: loader.setup}},
	})
	b := &Bundle{Path: path, Sources: loader.sources}
	for _, message := range result.Errors {
		fault := Error{Position: Position{path, 1}, Text: message.Text}
		if at := message.Location; at != nil {
			fault.Position = Position{filepath.Join("/", at.File), at.Line}
		}
		if match := unresolved.FindStringSubmatch(message.Text); match != nil {
			fault.Import = match[1]
		}
		b.Errors = append(b.Errors, fault)
	}
	for _, file := range result.OutputFiles {
		if strings.HasSuffix(file.Path, ".map") {
			b.sourceMap, _ = sourcemap.Parse("", file.Contents) // an empty plugin has no lines to map
		} else {
			b.Code = string(file.Contents)
		}
	}
	meta, _ := doc.ParseJSON([]byte(result.Metafile), doc.Strict)
	b.CommonJS = meta.Get("inputs", strings.TrimPrefix(path, "/"), "format").Str() == "cjs"
	b.Exports = readExports(b)
	return b
}
