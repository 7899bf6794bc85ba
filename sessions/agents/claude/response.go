package claude

import (
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
)

// These are the shapes of tool_response in a PostToolUse payload.

func bashResponse(output string) *doc.Node {
	return doc.Object("stdout", output, "stderr", "", "interrupted", false, "isImage", false, "noOutputExpected", false)
}

func readResponse(path string, lines []string, first, total int) *doc.Node {
	return doc.Object("type", "text", "file", doc.Object(
		"filePath", path, "content", strings.Join(lines, "\n"), "numLines", len(lines), "startLine", first, "totalLines", total))
}

func writeResponse(change hooks.FileChange) *doc.Node {
	r := doc.Object("type", change.Operation, "filePath", change.Path, "content", change.After,
		"structuredPatch", doc.Array[any](), "originalFile", nil, "userModified", false)
	if change.Operation == hooks.Create {
		return r
	}
	return r.With("structuredPatch", structuredPatch(change.Before, change.After), "originalFile", change.Before)
}

func editResponse(input *doc.Node, before, after string) *doc.Node {
	return doc.Object("filePath", input.Get("file_path"), "oldString", input.Get("old_string"), "newString",
		input.Get("new_string"),
		"originalFile", before, "structuredPatch", structuredPatch(before, after),
		"userModified", false, "replaceAll", input.Get("replace_all").True())
}

func structuredPatch(before, after string) *doc.Node {
	var hunks []*doc.Node
	for _, h := range tools.Hunks(before, after) {
		hunks = append(hunks, doc.Object(
			"oldStart", h.OldStart, "oldLines", h.OldLines, "newStart", h.NewStart, "newLines", h.NewLines,
			"lines", doc.Array(h.Lines...)))
	}
	return doc.Array(hunks...)
}

func textBlocks(text string) *doc.Node { return doc.Array(textBlock(text)) }

func textBlock(text string) *doc.Node { return doc.Object("type", "text", "text", text) }
