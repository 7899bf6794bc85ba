package hooks

import "strings"

// AsPatch is a change to a file as a "*** Begin Patch" text. It is "" for any other action.
// A patch replaces whole lines, so an edit fits only if its old text is whole lines.
func (a Action) AsPatch() string {
	var body string
	switch {
	case a.Write != nil:
		body = "*** Add File: " + a.Write.Path + "\n" + marked("+", a.Write.Content)
	case a.Edit != nil:
		body = "*** Update File: " + a.Edit.Path + "\n@@\n" + marked("-", a.Edit.Old) + marked("+", a.Edit.New)
	case a.Delete != "":
		body = "*** Delete File: " + a.Delete + "\n"
	default:
		return a.Patch
	}
	return "*** Begin Patch\n" + body + "*** End Patch\n"
}

func marked(mark, text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(mark + strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r") + "\n")
	}
	return lines.String()
}
