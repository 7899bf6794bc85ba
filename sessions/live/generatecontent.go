package live

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"hooklab/sessions/doc"
)

// generateContentAPI is Google's protocol.
type generateContentAPI struct{}

func (generateContentAPI) route() string { return "POST /v1beta/models/" }

func (generateContentAPI) key(r *http.Request) string { return r.Header.Get("X-Goog-Api-Key") }

func (generateContentAPI) decode(body io.Reader, q *request) error {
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

// begin writes nothing, since hooks would see each piece of a reply.
func (generateContentAPI) begin(io.Writer, *request) {}

func (generateContentAPI) finish(w io.Writer, q *request, r reply) {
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
