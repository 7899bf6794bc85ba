package live

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

var versionNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// versionWarnings says so if the program is not the one that the agent's rules were checked against.
// The spec is the program's sealed start.
func versionWarnings(ctx context.Context, host *hooks.Host, profile hooks.Profile, spec proc.Spec) []string {
	found := versionNumber.FindString(packagedVersion(host, spec.Path))
	if found == "" {
		spec.Args, spec.Timeout = []string{"--version"}, startAllowance
		found = versionNumber.FindString(host.Group.Run(ctx, spec).Stdout)
	}
	const checked = "hooklab's rules were checked against %s. What happened is the program's own doing, " +
		"but the explanations may not fit it."
	switch found {
	case profile.Version:
		return nil
	case "":
		return []string{fmt.Sprintf("This %s does not say its version, and "+checked, profile.Name, profile.Version)}
	}
	return []string{fmt.Sprintf("This is %s %s, and "+checked, profile.Name, found, profile.Version)}
}

// packagedVersion is the version of the npm package that holds a program. It saves starting one that takes seconds.
func packagedVersion(host *hooks.Host, program string) string {
	path, _ := filepath.EvalSymlinks(program)
	for dir := filepath.Dir(path); strings.Contains(dir, "/node_modules/"); dir = filepath.Dir(dir) {
		if manifest := hooks.Peek(host.Site, filepath.Join(dir, "package.json"), ""); manifest.Exists {
			if version := manifest.Root.Get("version").Str(); version != "" {
				return version
			}
		}
	}
	return ""
}
