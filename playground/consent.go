package playground

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"hooklab/labs"
)

// Disclosure is what the user is shown before a project's commands first run.
type Disclosure struct {
	Folder string
	Lines  []string
	// Digest changes when what would run does, and the user is asked again.
	Digest string
}

// Disclose lists what would run in the user's own project.
func (p Project) Disclose() Disclosure {
	d := Disclosure{Folder: p.Site.Project}
	config := p.Agent.Load(p.Site, p.Site.Project)
	for _, hook := range config.Hooks {
		d.Lines = append(d.Lines, fmt.Sprintf("%s hook (%s:%d): %s", hook.Event, hook.File, hook.Line, hook.Text()))
	}
	for _, server := range config.Servers {
		d.Lines = append(d.Lines, fmt.Sprintf("MCP server %s: %s %s", server.Name, server.Command, strings.Join(server.Args, " ")))
	}
	d.Digest = fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(d.Lines, "\n"))))
	return d
}

// DiscloseLab says that a lab from a folder runs commands. For a built-in lab it is empty.
func DiscloseLab(lab *labs.Lab) Disclosure {
	if lab.Dir == "" {
		return Disclosure{}
	}
	d := Disclosure{Folder: lab.Dir, Digest: lab.Digest()}
	d.Lines = append(d.Lines, "the hooks, scripts and probes of the lab "+lab.ID+", which is not built in")
	for _, command := range lab.Commands() {
		d.Lines = append(d.Lines, "$ "+command)
	}
	return d
}
