package hooks

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"syscall"

	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

// Source is a file in which an agent looks for hooks or MCP servers.
type Source struct {
	Scope, Path string
	Format      Format
	Basis       Basis  // of what follows if it does not parse
	Cost        string // what follows, if that is more than FileSkipped
	Dir         string // where its hooks run, if the source decides that
	// Read takes in the file, if it exists and parses.
	Read func(*Config, File)
}

// Format turns a file into a tree. The zero Format is for a file that the agent does not read,
// and that is only looked into for misplaced hooks: its syntax is lenient JSON, and no fault in it is reported.
type Format struct {
	Parse func(data []byte) (*doc.Node, error)
	Fix   string // for a file that does not parse
}

// JSON is the format of a file that holds one object.
func JSON(dialect doc.Dialect) Format {
	return Format{
		Parse: func(data []byte) (*doc.Node, error) { return doc.ParseJSON(data, dialect) },
		Fix:   "Make it one valid JSON object, saved as UTF-8.",
	}
}

// TOML is the format of a TOML file.
var TOML = Format{Parse: doc.ParseTOML, Fix: "Make it valid TOML, saved as UTF-8."}

// File is a source, parsed. Its root is nil if it is absent or broken.
type File struct {
	Place
	Dir    string
	Root   *doc.Node
	Exists bool
	Broken bool // it does not parse
}

// Load reads sources in order. A file that is listed twice, as when the project is the home folder, is read once.
func (c *Config) Load(site workspace.Site, sources ...Source) {
	for i, source := range sources {
		if slices.ContainsFunc(sources[:i], func(earlier Source) bool { return earlier.Path == source.Path }) {
			continue
		}
		if file := c.Open(site, source); file.Root != nil {
			source.Read(c, file)
		}
	}
}

// Open parses a source, and records it as dropped if it is broken.
func (c *Config) Open(site workspace.Site, source Source) File {
	if source.Format.Parse == nil {
		source.Format, c = JSON(doc.Lenient), new(Config)
	}
	file := File{Place: Place{File: site.Show(source.Path), Line: 1, Scope: source.Scope}, Dir: source.Dir}
	data, err := site.Files.ReadFile(source.Path, doc.MaxSize)
	file.Exists = !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
	if !file.Exists || err == nil && len(bytes.TrimSpace(data)) == 0 {
		return file
	}
	var root *doc.Node
	if err == nil {
		root, err = source.Format.Parse(data)
	}
	if err == nil && !root.Is(doc.Map) {
		err = doc.Errorf(root.Line, "it holds %s where an object should be", root.Kind)
	}
	if err != nil {
		located := doc.Locate(err)
		reason := cmp.Or(source.Cost, FileSkipped) + ": " + located.Reason + "."
		c.Drop(file.At(max(located.Line, 1)), BadSyntax, source.Basis, reason, source.Format.Fix)
		root = nil
	}
	file.Root, file.Broken = root, err != nil
	return file
}

// Peek parses a JSON file whose faults are no concern of the hooks.
func Peek(site workspace.Site, path, scope string) File {
	return new(Config).Open(site, Source{Scope: scope, Path: path})
}

// RecordOf finds a folder in a table that the user's agent keeps by path. A copy has the record of its original.
func RecordOf(site workspace.Site, table *doc.Node, dir string) *doc.Node {
	return cmp.Or(table.Get(dir), table.Get(site.Original(dir)))
}

// ReadServers is the reader of a file of MCP servers.
func ReadServers(c *Config, file File) { c.AddServers(file.Place, file.Root.Get("mcpServers")) }
