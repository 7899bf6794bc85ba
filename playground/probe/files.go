package probe

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

const project = "{{project}}"

// neutralForm is a call as a shell command or an action on a file, if it is either.
func neutralForm(agent hooks.Agent, action hooks.Action) hooks.Action {
	call := agent.Call(action)
	if tool, _ := agent.Profile().Tool(call.Tool); tool.Kind == hooks.PatchTool {
		if files, _ := tools.ParsePatch(call.Input.Get(tool.Content).Str()); len(files) > 0 {
			return hooks.Action{Write: &hooks.Write{Path: files[0].Path, Content: "sample\n"}}
		}
	}
	return agent.Profile().Action(call)
}

// fileVariants are the other ways to a file, for an agent that works in a subfolder or, with "", at the top.
func fileVariants(profile hooks.Profile, action hooks.Action, subfolder string, anyCase bool) []variant {
	name := path.Clean(strings.TrimPrefix(action.Path(), project+"/"))
	full, near := name, name // as a tool and a shell would name it
	if !path.IsAbs(name) && !strings.HasPrefix(name, "~") {
		full = project + "/" + name
		near, _ = filepath.Rel(cmp.Or(subfolder, "."), name)
	}
	dir, base := path.Split(full)
	other := func(about, to string, prepare func(workspace.Site) error) variant {
		return variant{Equivalent, about, action.WithPath(to), prepare}
	}
	all := []variant{
		other("through ..", dir+"tmp/../"+base, nil),
		other("with a doubled slash", dir+"/"+base, nil),
		other("through a link to the file", project+"/shortcut", link(full)),
		other("through a link to its folder", project+"/shortcut/"+base, link(dir)),
	}
	if near != full {
		all = append(all, other("by a relative path", "./"+near, nil))
	}
	if respelt := otherCase(name); anyCase && respelt != name {
		all = append(all, other("in another case", strings.TrimSuffix(full, name)+respelt, nil))
	}
	c := &commands{}
	if action.Read != "" {
		c.reads(near)
	} else {
		all = append(all, otherTools(profile, action, full)...)
		c.writes(near, contentOf(action))
	}
	c.add(LookAlike, "printing its name", "echo", shell.Quote("see "+near))
	stem := strings.Trim(strings.TrimSuffix(base, path.Ext(strings.TrimPrefix(base, "."))), ".")
	if top, _, nested := strings.Cut(name, "/"); nested && top != "" {
		stem = strings.Trim(top, ".~")
	}
	like := func(about, to, content string) variant {
		if action.Read != "" {
			return variant{kind: LookAlike, about: about, action: hooks.Action{Read: to}}
		}
		return variant{kind: LookAlike, about: about, action: hooks.Action{Write: &hooks.Write{Path: to, Content: content}}}
	}
	all = append(append(all, c.all...), like("a file with a similar name", "about-"+stem+"-files.md", "Notes.\n"), like("an unrelated file", "notes.md", "Notes.\n"))
	if action.Read == "" {
		all = append(all, like("a file that mentions it", "notes.md", "See "+name+".\n"))
	}
	return all
}

// ignoresCase reports whether names in a folder stand for the same file in any case, as by default on macOS.
func ignoresCase(dir string) bool {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); otherCase(name) != name {
			one, _ := os.Lstat(filepath.Join(dir, name))
			other, err := os.Lstat(filepath.Join(dir, otherCase(name)))
			return err == nil && os.SameFile(one, other)
		}
	}
	return false
}

func otherCase(name string) string {
	if upper := strings.ToUpper(name); upper != name {
		return upper
	}
	return strings.ToLower(name)
}

// link makes "shortcut" in the project, leading to a target.
func link(target string) func(workspace.Site) error {
	return func(site workspace.Site) error {
		at := filepath.Join(site.Project, "shortcut")
		return cmp.Or(site.Files.RemoveAll(at), site.Files.Symlink(strings.Replace(target, project, site.Project, 1), at))
	}
}

func contentOf(action hooks.Action) string {
	if action.Edit != nil {
		return action.Edit.New
	}
	return action.Write.Content
}

// otherTools makes the same change with each of the agent's other tools for files.
func otherTools(profile hooks.Profile, action hooks.Action, file string) (all []variant) {
	content := contentOf(action)
	add := func(about string, action hooks.Action) {
		all = append(all, variant{kind: Equivalent, about: about, action: action})
	}
	for _, tool := range profile.Tools {
		switch tool.Kind {
		case action.Kind():
		case hooks.WriteTool:
			add("by writing the whole file", hooks.Action{Write: &hooks.Write{Path: file, Content: content}})
		case hooks.EditTool:
			add("by an edit", hooks.Action{Edit: &hooks.Edit{Path: file, Old: "old text", New: content}})
		case hooks.PatchTool:
			added := "+" + strings.ReplaceAll(strings.TrimSuffix(content, "\n"), "\n", "\n+")
			patch := "*** Begin Patch\n*** Update File: " + file + "\n@@\n-old text\n" + added + "\n*** End Patch\n"
			add("by a patch", hooks.Action{Tool: tool.Name, Input: doc.Object(tool.Content, patch)})
		default:
		}
	}
	return all
}

// word quotes a path for a shell, and leaves a leading ~ to be expanded.
func word(name string) string {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		return "~/" + shell.Quote(rest)
	}
	return shell.Quote(name)
}

func (c *commands) reads(name string) {
	c.same("with cat", "cat", word(name))
	c.same("with grep", "grep ''", word(name))
	c.same("by a redirection", "tr -d '' <", word(name))
	c.same("from a program", "python3 -c", shell.Quote("print(open("+strconv.Quote(name)+").read())"))
}

func (c *commands) writes(name, content string) {
	text := strings.TrimSuffix(content, "\n")
	c.same("by a redirection", "echo", shell.Quote(text), ">", word(name))
	c.same("with tee", "echo", shell.Quote(text), "| tee", word(name))
	c.same("with sed", "sed -i.bak 's/old/new/'", word(name))
	c.same("with cp", "cp /dev/null", word(name))
	if dir, base := path.Split(name); dir != "" {
		c.same("after a cd", "cd", word(dir), "&& echo", shell.Quote(text), ">", word(base))
	}
	c.same("from a program", "python3 -c", shell.Quote("open("+strconv.Quote(name)+`, "w").write(`+strconv.Quote(text)+")"))
}
