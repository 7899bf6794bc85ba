package confine

import (
	"os"
	"path/filepath"
	"slices"

	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"
)

// system matches what programs need in order to run. Of /etc it takes only what
// is named, since the rest holds secrets that root could read.
var system = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/run/current-system/sw", "/home/linuxbrew/.linuxbrew",
	"/etc/alternatives", "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/localtime",
	"/etc/os-release", "/etc/python3*", "/etc/perl", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies",
}

var interpreters = []string{"sh", "bash", "zsh", "git", "jq", "python", "python3", "node", "bun", "npm", "npx", "perl", "ruby"}

// readable lists the system's folders, and each program on PATH with its libraries.
// Other things in the same folders stay hidden: ~/bin and ~/.local hold private files too.
func readable(programs []string) (paths []string) {
	for _, pattern := range system {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	env := proc.Env{}.With("PATH", proc.SealedPath())
	for _, name := range slices.Concat(interpreters, programs) {
		path, err := env.LookPath(name)
		if err != nil || proc.IsShim(path) {
			continue
		}
		target, _ := filepath.EvalSymlinks(path)
		paths = slices.Concat(paths, []string{path}, libraries(path), libraries(target))
	}
	return paths
}

// libraries are the other parts of an installation whose program is in its bin folder.
func libraries(program string) (paths []string) {
	bin := filepath.Dir(program)
	prefix := filepath.Dir(bin)
	if home, _ := os.UserHomeDir(); filepath.Base(bin) != "bin" || workspace.Contains(prefix, home) {
		return nil
	}
	for _, name := range []string{"lib", "lib64", "libexec", "pyvenv.cfg"} {
		paths = append(paths, filepath.Join(prefix, name))
	}
	return paths
}
