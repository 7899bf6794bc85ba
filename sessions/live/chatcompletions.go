package live

import (
	"encoding/json"
	"fmt"
	"io"

	"hooklab/sessions/doc"
)

// chatCompletionsAPI is OpenAI's older protocol.
var chatCompletionsAPI = protocol{
	route: "POST /v1/chat/completions", keyHeader: "Authorization", decode: decodeChat, finish: finishChat,
}

func decodeChat(body io.Reader, q *request) error {
	var sent struct {
		Model    string
		Tools    []struct{}
		Messages []struct {
			Role    string
			Content *doc.Node
		}
	}
	err := json.NewDecoder(body).Decode(&sent)
	q.model, q.hasTools = sent.Model, len(sent.Tools) > 0
	for _, message := range sent.Messages {
		switch message.Role {
		case "assistant":
			q.result, q.texts = "", nil
		case "tool":
			q.result = message.Content.Str()
		case "user":
			q.texts = append(q.texts, message.Content.Str())
		}
	}
	return err
}

func finishChat(w io.Writer, q *request, r reply) {
	delta, reason := doc.Object("role", "assistant", "content", r.text), "stop"
	if r.call.Tool != "" {
		function := doc.Object("name", r.call.Tool, "arguments", r.call.Input.JSON())
		call := doc.Object("index", 0, "id", "call_"+q.id, "type", "function", "function", function)
		delta, reason = delta.With("tool_calls", doc.Array(call)), "tool_calls"
	}
	choice := doc.Object("index", 0, "delta", delta, "finish_reason", reason)
	chunk := doc.Object("id", q.id, "object", "chat.completion.chunk", "model", q.model, "choices", doc.Array(choice))
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", chunk.JSON())
}
