package live

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"hooklab/sessions/doc"
)

// generateContentAPI is Google's protocol. Nothing goes ahead of a reply, since hooks would see each piece.
var generateContentAPI = protocol{
	route: "POST /v1beta/models/", keyHeader: "X-Goog-Api-Key", decode: decodeContent, finish: finishContent,
}

func decodeContent(body io.Reader, q *request) error {
	var sent struct {
		Tools    []struct{ FunctionDeclarations []*doc.Node }
		Contents []struct {
			Role  string
			Parts []*doc.Node
		}
	}
	err := json.NewDecoder(body).Decode(&sent)
	for _, tool := range sent.Tools {
		q.declared = append(q.declared, tool.FunctionDeclarations...)
	}
	q.hasTools = q.declared != nil
	for _, content := range sent.Contents {
		if content.Role == "model" {
			q.result, q.failed, q.texts = "", false, nil
			continue
		}
		for _, part := range content.Parts {
			if response := part.Get("functionResponse", "response"); response != nil {
				q.result, q.failed = cmp.Or(response.Get("error"), response.Get("output")).Str(), response.Get("error") != nil
			} else {
				q.texts = append(q.texts, part.Get("text").Str())
			}
		}
	}
	return err
}

func finishContent(w io.Writer, q *request, r reply) {
	if handBack := geminiHandBack(q); handBack != nil && r.call.Tool == "" {
		r.call = handBack(r.text)
	}
	part := doc.Object("text", r.text)
	if r.call.Tool != "" {
		part = doc.Object("functionCall", doc.Object("name", r.call.Tool, "args", r.call.Input))
	}
	candidate := doc.Object("content", doc.Object("role", "model", "parts", doc.Array(part)), "finishReason", "STOP", "index", 0)
	response := doc.Object("candidates", doc.Array(candidate)).JSON()
	if q.hasTools { // the program's own errands are not streamed
		response = "data: " + response + "\n\n"
	}
	fmt.Fprint(w, response)
}
