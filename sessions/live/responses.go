package live

import (
	"encoding/json"
	"io"
	"strings"

	"hooklab/sessions/agents/codex"
	"hooklab/sessions/doc"
)

// responsesAPI is OpenAI's protocol.
var responsesAPI = protocol{
	route: "POST /v1/responses", keyHeader: "Authorization", decode: decodeResponses, begin: beginResponses, finish: finishResponses,
}

func decodeResponses(body io.Reader, q *request) error {
	var sent struct {
		Tools []struct{}
		Input []struct {
			Type, Role, Namespace string
			Content, Output       *doc.Node
		}
	}
	err := json.NewDecoder(body).Decode(&sent)
	q.hasTools = len(sent.Tools) > 0
	for _, item := range sent.Input {
		switch text := textOf(item.Content); {
		// The program's own instructions end with its account of the environment.
		case item.Role == "assistant", strings.HasSuffix(item.Type, "_call"),
			item.Role == "user" && strings.HasSuffix(text, "</environment_context>"):
			q.result, q.texts, q.instructions, q.namespace = "", nil, nil, item.Namespace
		case item.Output != nil:
			q.result = textOf(item.Output)
		case item.Role == "developer":
			q.instructions = append(q.instructions, text)
		default:
			q.texts = append(q.texts, text)
		}
	}
	return err
}

func beginResponses(w io.Writer, q *request) {
	sendEvent(w, "response.created", "response", doc.Object("id", q.id))
}

func finishResponses(w io.Writer, q *request, r reply) {
	const moreThanAnyWindow = 100_000_000
	response, tokens := doc.Object("id", q.id), 1
	switch {
	case r.overflow:
		tokens = moreThanAnyWindow
		fallthrough
	case r.pause:
		response = response.With("end_turn", false)
	case r.call.Tool != "":
		sendEvent(w, "response.output_item.done", "item", codex.CallItem(r.call, "call_"+q.id))
	default:
		sendEvent(w, "response.output_item.done", "item", codex.MessageItem("assistant", r.text))
	}
	spent := doc.Object("input_tokens", tokens, "output_tokens", 0, "total_tokens", tokens)
	sendEvent(w, "response.completed", "response", response.With("usage", spent))
}
