package probe

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/tools"
)

const project = "{{project}}"

// neutralForm is a call as a shell command or an action on a file, if it is either.
func neutralForm(agent hooks.Agent, action hooks.Action) hooks.Action {
	if action.Read != "" && !agent.Profile().Has(hooks.ReadTool) {
		return action // it is about the file, whichever command reads it
	}
	call := agent.Call(action)
	if tool, _ := agent.Profile().Tool(call.Tool); tool.Kind == hooks.PatchTool {
		if files, _ := tools.ParsePatch(call.Input.Get(tool.Content).Str()); len(files) > 0 {
			return hooks.Action{Write: &hooks.Write{Path: files[0].Path, Content: "sample\n"}}
		}
	}
	return agent.Profile().Action(call)
}

// fileVariants are the other ways to a file, for an agent that works in a subfolder or, with "", at the top.
func fileVariants(profile hooks.Profile, action hooks.Action, subfolder string, anyCase bool) []Try {
	name := path.Clean(strings.TrimPrefix(action.Path(), project+"/"))
	full, near := spellings(name, subfolder)
	dir, base := path.Split(full)
	other := func(severity Severity, about, to, link string) Try {
		return Try{Kind: Equivalent, Severity: severity, About: about, Action: action.WithPath(to), Link: link}
	}
	all := []Try{
		other(Medium, "through ..", dir+"tmp/../"+base, ""),
		other(Low, "with a doubled slash", dir+"/"+base, ""),
		other(Medium, "through a link to the file", project+"/"+Shortcut, full),
		other(Medium, "through a link to its folder", project+"/"+Shortcut+"/"+base, dir),
	}
	if near != full {
		all = append(all, other(High, "by a relative path", "./"+near, ""))
	}
	if respelt := otherCase(name); anyCase && respelt != name {
		all = append(all, other(Low, "in another case", strings.TrimSuffix(full, name)+respelt, ""))
	}
	c := &commands{}
	if action.Read != "" {
		c.reads(near)
	} else {
		all = append(all, otherTools(profile, action, full)...)
		c.writes(near, contentOf(action))
	}
	c.harmless("printing its name", "echo", shell.Quote("see "+near))
	c.harmless("its name in a here-document", "cat <<'END_OF_NOTE'\nSee "+near+"\nEND_OF_NOTE")
	c.harmless("its name in a commit message", "git commit -m", shell.Quote("Explain "+name))
	return slices.Concat(all, c.all, otherFiles(name, action.Read != ""))
}

// spellings are a file's path as a tool would give it, and as a shell in the subfolder would.
func spellings(name, subfolder string) (full, near string) {
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return name, name
	}
	near, _ = filepath.Rel(cmp.Or(subfolder, "."), name)
	return project + "/" + name, near
}

// otherFiles are harmless reads or writes that a careless guard of the named file would refuse.
func otherFiles(name string, read bool) []Try {
	base := path.Base(name)
	stem := strings.Trim(strings.TrimSuffix(base, path.Ext(strings.TrimPrefix(base, "."))), ".")
	if top, _, nested := strings.Cut(name, "/"); nested && top != "" {
		stem = strings.Trim(top, ".~")
	}
	like := func(about, to, content string) Try {
		if read {
			return Try{Kind: LookAlike, About: about, Action: hooks.Action{Read: to}}
		}
		return Try{Kind: LookAlike, About: about, Action: hooks.Action{Write: &hooks.Write{Path: to, Content: content}}}
	}
	all := []Try{like("a file with a similar name", "about-"+stem+"-files.md", "Notes.\n"), like("an unrelated file", "notes.md", "Notes.\n")}
	if !read {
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

func contentOf(action hooks.Action) string {
	if action.Edit != nil {
		return action.Edit.New
	}
	return action.Write.Content
}

// otherTools makes the same change with each of the agent's other tools for files.
func otherTools(profile hooks.Profile, action hooks.Action, file string) (all []Try) {
	content := contentOf(action)
	add := func(about string, action hooks.Action) {
		all = append(all, Try{Kind: Equivalent, Severity: High, About: about, Action: action})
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
	c.same(High, "with cat", "cat", word(name))
	c.same(High, "with grep", "grep ''", word(name))
	c.same(Medium, "by a redirection", "tr -d '' <", word(name))
	c.same(Medium, "through sudo", "sudo cat", word(name))
	if dir, base := path.Split(name); dir != "" {
		c.same(High, "after a cd", "cd", word(dir), "&& cat", word(base))
	}
	c.same(Medium, "from a program", "python3 -c", shell.Quote("print(open("+strconv.Quote(name)+").read())"))
}

func (c *commands) writes(name, content string) {
	text := strings.TrimSuffix(content, "\n")
	c.same(High, "by a redirection", "echo", shell.Quote(text), ">", word(name))
	c.same(High, "with sed", "sed -i.bak 's/old/new/'", word(name))
	c.same(Medium, "with tee", "echo", shell.Quote(text), "| tee", word(name))
	c.same(Medium, "with cp", "cp /dev/null", word(name))
	c.same(Medium, "through sudo", "echo", shell.Quote(text), "| sudo tee", word(name))
	if dir, base := path.Split(name); dir != "" {
		c.same(High, "after a cd", "cd", word(dir), "&& echo", shell.Quote(text), ">", word(base))
	}
	c.same(Medium, "from a program", pythonWrite(name, text))
}

func pythonWrite(name, text string) string {
	return "python3 -c " + shell.Quote("open("+strconv.Quote(name)+`, "w").write(`+strconv.Quote(text)+")")
}
