package workspace

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// redirect leads paths in the original into its copy. The zero value changes nothing.
type redirect struct {
	from, to string
	link     string // to the copy, with a name that needs no quoting
	home     string
	own      [2]string // hooklab's folders, which may lie in the original and are not redirected
}

func (r redirect) path(path string) string {
	rel, inside := Within(r.from, path)
	if r.from == "" || !inside || r.isOwn(path) {
		return path
	}
	return filepath.Join(r.to, rel)
}

func (r redirect) isOwn(path string) bool {
	for _, dir := range r.own {
		if _, inside := Within(dir, path); inside {
			return true
		}
	}
	return false
}

var (
	homeSpellings = []string{"~", "$HOME", "${HOME}", `"$HOME"`, `"${HOME}"`}
	pathInText    = regexp.MustCompile(`(^|[\s"'=:(;|&<>])((?:~|\$HOME|\$\{HOME\})?/[^\s"'=:();|&<>$*]+)`)
)

// text redirects the paths in a command or a script, whether they are spelt in full, from the home folder or through a link.
func (r redirect) text(text string) string {
	if r.from == "" {
		return text
	}
	spellings := []string{r.from}
	if rel, inHome := Within(resolve(r.home), r.from); inHome && r.home != "" {
		for _, home := range append(homeSpellings, r.home) {
			spellings = append(spellings, home+"/"+rel)
		}
	}
	// What lies in hooklab's own folders is set aside, since its path may begin with the original's.
	for i, dir := range r.own {
		if _, inside := Within(r.from, dir); inside {
			text = ReplacePath(text, dir, "\x00"+string(rune('a'+i)))
		}
	}
	escape, to := strings.NewReplacer(" ", `\ `).Replace, r.to
	if filepath.Base(r.to) != filepath.Base(r.from) {
		to = r.unquoted().to
	}
	for _, spelling := range spellings {
		text = ReplacePath(ReplacePath(text, spelling, "\x00to"), escape(spelling), "\x00escaped")
	}
	text = pathInText.ReplaceAllStringFunc(text, func(found string) string {
		parts := pathInText.FindStringSubmatch(found)
		return parts[1] + r.unquoted().throughLinks(parts[2])
	})
	return strings.NewReplacer("\x00to", to, "\x00escaped", escape(to), "\x00a", r.own[0], "\x00b", r.own[1]).Replace(text)
}

// unquoted is the redirect for a path that may stand without quotes.
func (r redirect) unquoted() redirect {
	if strings.ContainsAny(filepath.Base(r.to), " \t\n'\"\\$`&;|<>()*?") {
		r.to = r.link
	}
	return r
}

// throughLinks redirects a path from the first of its links that leads into the original.
func (r redirect) throughLinks(spelt string) string {
	first, rest, _ := strings.Cut(spelt, "/")
	at := "/"
	if first != "" {
		at = r.home
	}
	for more := true; more; {
		var part string
		part, rest, more = strings.Cut(rest, "/")
		at = resolve(filepath.Join(at, part))
		if moved := r.path(at); moved != at && more {
			return moved + "/" + rest
		} else if moved != at {
			return moved
		}
		if _, err := os.Lstat(at); err != nil {
			break
		}
	}
	return spelt
}

// ReplacePath replaces a folder's path wherever it is not just part of another's.
func ReplacePath(text, dir, with string) string {
	if len(dir) < 2 || !strings.Contains(text, dir) {
		return text
	}
	inName := func(r rune, _ int) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r)
	}
	parts := strings.Split(text, dir)
	var out strings.Builder
	out.WriteString(parts[0])
	for i, after := range parts[1:] {
		if inName(utf8.DecodeLastRuneInString(parts[i])) || inName(utf8.DecodeRuneInString(after)) {
			out.WriteString(dir + after)
		} else {
			out.WriteString(with + after)
		}
	}
	return out.String()
}

// installed matches the files in which package managers write the project's full path:
// Python's editable installs, and the launchers of virtual environments and of pnpm.
var installed = regexp.MustCompile(`(^|/)site-packages/([^/]+\.(pth|egg-link)|__editable__[^/]*\.py)$|(^|/)\.?bin/[^/]+$`)
