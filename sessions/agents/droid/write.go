package droid

import (
	"fmt"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/tools"
)

func written(path string) *doc.Node { return doc.Object("success", true, "file_path", path) }

func (c *conversation) create(path, content string) result {
	if err := c.host.Site.Files.Write(path, content); err != nil {
		return failure("%v", err)
	}
	return result{told: "The file " + path + " has been created successfully.", response: written(path).JSON()}
}

func (c *conversation) edit(path string, input *doc.Node) result {
	before, err := c.host.Site.Files.Read(path)
	if err != nil {
		return failure("%v", err)
	}
	after, err := tools.Replace(before, input.Get("old_str").Str(), input.Get("new_str").Str(), input.Get("change_all").True())
	if err == nil {
		err = c.host.Site.Files.Write(path, after)
	}
	if err != nil {
		return failure("%v", err)
	}
	return result{told: "The file " + path + " has been updated successfully.", response: written(path).Merge(diffLines(before, after)).JSON()}
}

func diffLines(before, after string) *doc.Node {
	var lines []*doc.Node
	added, removed := 0, 0
	for _, hunk := range tools.Hunks(before, after) {
		oldLine, newLine := hunk.OldStart, hunk.NewStart
		for _, line := range hunk.Lines {
			kind, numbers := "unchanged", doc.Object("old", oldLine, "new", newLine)
			switch line[0] {
			case '-':
				kind, numbers = "removed", numbers.Without("new")
				oldLine, removed = oldLine+1, removed+1
			case '+':
				kind, numbers = "added", numbers.Without("old")
				newLine, added = newLine+1, added+1
			default:
				oldLine, newLine = oldLine+1, newLine+1
			}
			lines = append(lines, doc.Object("type", kind, "content", line[1:], "lineNumber", numbers))
		}
	}
	return doc.Object("diffLines", doc.Array(lines...), "linesAdded", added, "linesRemoved", removed)
}

func (c *conversation) applyPatch(dir, patch string) result {
	files, err := tools.ApplyPatch(c.host.Site.Files, dir, patch)
	if err != nil {
		return failure("%v", err)
	}
	told := []string{"Success. Applied changes to the following files:"}
	var reports []*doc.Node
	for _, f := range files {
		report, line := doc.Object("file_path", f.Path, "display_operation", f.Operation), "D "+f.Path
		switch f.Operation {
		case tools.Create:
			report, line = report.With("content", strings.TrimSuffix(f.After, "\n")), "A "+f.Path
		case tools.Update:
			line = "M " + f.Path
			if f.MoveTo != "" {
				report, line = report.With("moved_to", f.MoveTo), line+" -> "+f.MoveTo
			}
			report = report.With("diff", unifiedDiff(f.Before, f.After))
		case tools.Delete:
		}
		told, reports = append(told, line), append(reports, report)
	}
	response := doc.Object("success", true, "files", doc.Array(reports...)).Merge(reports[0])
	return result{told: strings.Join(told, "\n"), response: response.JSON()}
}

func unifiedDiff(before, after string) string {
	lines := []string{"--- previous\t", "+++ current\t"}
	for _, h := range tools.Hunks(before, after) {
		lines = append(append(lines, fmt.Sprintf("@@ -%d,%d +%d,%d @@", h.OldStart, h.OldLines, h.NewStart, h.NewLines)), h.Lines...)
	}
	return strings.Join(lines, "\n")
}
