package playground

import (
	"os"
	"path/filepath"
	"strings"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

// Payload makes a file's content into a shot's Stdin. JSON reads the same however it was saved; anything else is kept byte for byte.
func Payload(data []byte) *string {
	if text := doc.Text(data); parse(&text) != nil {
		return &text
	}
	return new(string(data))
}

// parse is nil for what is not JSON.
func parse(stdin *string) *doc.Node {
	if stdin == nil {
		return nil
	}
	payload, err := doc.ParseJSON([]byte(*stdin), doc.Strict)
	if err != nil {
		return nil
	}
	return payload
}

// SentFrom is the subfolder that a raw payload's cwd names, or "".
func (p Project) SentFrom(shot sessions.Shot) string {
	cwd := parse(shot.Stdin).Get("cwd").Str()
	rel, inside := strings.CutPrefix(p.portableFor(cwd)(cwd), "{{project}}/")
	if info, err := os.Stat(filepath.Join(p.Site.Project, rel)); !inside || err != nil || !info.IsDir() {
		return ""
	}
	return rel
}

// portableFor is Portable for an agent that worked in cwd, and may have known the project by a link.
func (p Project) portableFor(cwd string) func(string) string {
	alias := ""
	for dir := cwd; p.Site.Project != "" && filepath.IsAbs(dir) && dir != "/" && workspace.Contains(p.Site.Project, dir); dir = filepath.Dir(dir) {
		alias = dir
	}
	if !workspace.Contains(alias, p.Site.Project) {
		alias = "" // the link leads to a subfolder
	}
	return func(text string) string { return p.Portable(workspace.ReplacePath(text, alias, "{{project}}")) }
}

// PortableShot is Portable for all of a shot's text.
func (p Project) PortableShot(shot sessions.Shot) sessions.Shot {
	return p.moved(shot, func(text string) string { return text })
}

// moved makes a shot portable, and passes its text through fill. A raw payload that this does not alter keeps its bytes.
func (p Project) moved(shot sessions.Shot, fill func(string) string) sessions.Shot {
	payload := parse(shot.Stdin)
	portable := p.portableFor(payload.Get("cwd").Str())
	shot.Action, shot.With = shot.Action.Rewrite(portable), shot.With.Rewrite(portable)
	if payload != nil {
		if text := payload.Rewrite(func(text string) string { return fill(portable(text)) }).JSON(); text != payload.JSON() {
			shot.Stdin = new(text + p.Agent.Profile().LineEnd)
		}
	}
	return shot
}
